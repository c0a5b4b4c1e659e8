//! Compiles the addon, and lists it with the driver's scripts for `node/mod.rs` to embed.

use std::{env, error::Error, fmt::Write, fs, path::PathBuf, process::Command};

use walkdir::WalkDir;

const DRIVER: &str = "src/node/driver";
const ADDON: &str = "src/node/addon/fork.rs";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={DRIVER}");
    println!("cargo::rerun-if-changed={ADDON}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let driver = env::current_dir()?.join(DRIVER);
    let mut list = String::new();
    for entry in WalkDir::new(&driver).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "cjs") {
            writeln!(list, "({:?}, include_bytes!({path:?})),", path.strip_prefix(&driver)?)?;
        }
    }
    if let Some(addon) = compile_addon(out.join("fork.node"))? {
        writeln!(list, "(\"fork.node\", include_bytes!({addon:?})),")?;
    }
    Ok(fs::write(out.join("driver.rs"), format!("&[{list}]"))?)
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
    rustc.args(["--target", &env::var("TARGET")?, ADDON, "-o"]).arg(&out);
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
