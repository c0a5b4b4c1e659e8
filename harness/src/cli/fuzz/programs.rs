//! `loopcheck fuzz --generate`.

use loopcheck_core::{Host, Program, SourceKind};
use loopcheck_reports::visible;

use super::Args;
use crate::{
    Case, ModelPool,
    cli::{Error, options::TextOrJson, output},
    fuzz::{Generator, case_of},
    text,
};

pub(super) fn emit(args: &Args, generator: &Generator, seed: u64, model: &ModelPool) -> Result<(), Error> {
    for index in args.indices() {
        let program = generator.tree(seed, index).program();
        let extension = extension(&program, generator.host());
        let name = format!("{seed}-{index}.{}", extension.unwrap_or("yaml"));
        match (&args.out, extension) {
            (Some(folder), Some(_)) => output::write_new_file(&folder.join(name), &program.source)?,
            (Some(folder), None) => {
                output::write_new_file(
                    &folder.join(name),
                    &case_of(program, generator.host(), model).to_yaml(),
                )?;
            }
            (None, _) if args.format == TextOrJson::Json => output::print_json(&program)?,
            (None, Some(_)) => output::print_plain(&format!("// {name}\n{}\n", program.source))?,
            (None, None) => {
                output::print_plain(&format!(
                    "# {name}\n{}\n",
                    Case { program, ..Case::default() }.to_yaml()
                ))?;
            }
        }
    }
    if let Some(folder) = &args.out {
        let written = text::count(args.indices().count(), "program");
        output::note(&visible(&format!("wrote {written} to {}", folder.display())));
    }
    Ok(())
}

/// The extension for a program whose source is all there is to it. Any other takes a case to hold it.
fn extension(program: &Program, host: Host) -> Option<&'static str> {
    let bare = Program { kind: program.kind, ..Program::script(&program.source) };
    (bare == *program).then_some(match program.kind {
        SourceKind::Module => "mjs",
        _ if host.is_node() => "cjs",
        _ => "js",
    })
}
