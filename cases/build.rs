//! Lists the YAML files of this folder for `lib.rs` to embed.

use std::{env, error::Error, fmt::Write, fs, path::Path};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=.");
    let root = env::current_dir()?;
    let mut list = String::new();
    let walk = WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.file_name() != "target") {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "yaml") {
            writeln!(list, "({:?}, include_str!({path:?})),", path.strip_prefix(&root)?)?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("files.rs"), format!("&[{list}]"))?)
}
