//! `loopcheck fuzz --generate`.

use loopcheck_core::{Host, Program, SourceKind};
use loopcheck_reports::visible;

use super::args::Args;
use crate::{
    Case, Expect,
    cli::{files, options::TextOrJson, output},
    error::Error,
    fuzz::Generator,
    text,
};

pub(super) fn emit(args: &Args, generator: &Generator, seed: u64) -> Result<(), Error> {
    let host = generator.host();
    for index in args.indices() {
        let program = generator.tree(seed, index).program();
        if args.out.is_none() && args.format == TextOrJson::Json {
            output::print_json(&program)?;
            continue;
        }
        let (extension, comment, contents) = match extension(&program, host) {
            Some(extension) => (extension, "//", program.source),
            None => (
                "yaml",
                "#",
                Case { program, expect: Expect::any_permitted(host), ..Case::default() }.to_yaml(),
            ),
        };
        let name = format!("{seed}-{index}.{extension}");
        match &args.out {
            Some(folder) => files::create(&folder.join(name), &contents)?,
            None => output::print_plain(&format!("{comment} {name}\n{contents}\n"))?,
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
