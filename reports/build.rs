//! Rebuilds the crate when a baseline is added, changed or removed.

fn main() {
    println!("cargo::rerun-if-changed=baselines");
}
