//! Compiles the addon, and lists it and the executors' scripts for the crate to embed.

use std::{env, error::Error, fmt::Write, fs, path::PathBuf, process::Command};

use walkdir::WalkDir;

const DRIVER: &str = "src/node/driver";
const PAGE: &str = "src/chromium/page";
const ADDON: &str = "src/node/addon";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={ADDON}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut driver = list_files(DRIVER, "cjs", "include_bytes")?;
    if let Some(addon) = compile_addon(out.join("fork.node"))? {
        writeln!(driver, "(\"fork.node\", include_bytes!({addon:?})),")?;
    }
    fs::write(out.join("driver.rs"), format!("&[{driver}]"))?;
    let page = list_files(PAGE, "js", "include_str")?;
    fs::write(out.join("page.rs"), format!("&[{page}]"))?;
    Ok(())
}

/// Rust's text for the name of each such file in `folder`, paired with what the macro `include` makes of it.
fn list_files(folder: &str, extension: &str, include: &str) -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let folder = env::current_dir()?.join(folder);
    let mut list = String::new();
    for entry in WalkDir::new(&folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|found| found == extension) {
            writeln!(list, "({:?}, {include}!({path:?})),", path.strip_prefix(&folder)?)?;
        }
    }
    Ok(list)
}

/// Without the addon, each schedule takes a fresh process.
fn compile_addon(out: PathBuf) -> Result<Option<PathBuf>, Box<dyn Error>> {
    if env::var("CARGO_CFG_TARGET_OS")? != "linux" || env::var("CARGO_CFG_TARGET_POINTER_WIDTH")? != "64" {
        return Ok(None);
    }
    let mut rustc = Command::new(env::var("RUSTC")?);
    rustc.args([
        "--edition=2024",
        "--crate-type=cdylib",
        "-Copt-level=s",
        "-Cpanic=abort",
        "-Cstrip=symbols",
    ]);
    rustc.args(["--target", &env::var("TARGET")?, &format!("{ADDON}/fork.rs"), "-o"]).arg(&out);
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }
    if !rustc.status()?.success() || !out.exists() {
        println!(
            "cargo::warning=the addon that forks Node did not build, so searches on Node will be slower"
        );
        return Ok(None);
    }
    Ok(Some(out))
}
