//! Listing tests by hand, for the targets whose tests depend on which runtimes are installed.

use std::path::Path;

use libtest_mimic::Trial;
use loopcheck_hosted::node::Installed;
use loopcheck_runtimes::specs_under_test;

/// Functions of one type, each under its name.
pub type Named<F> = &'static [(&'static str, F)];

/// Lists functions under their own names, as a [`Named`].
macro_rules! named {
    ($($test:path),* $(,)?) => { &[$((stringify!($test), $test)),*] };
}
pub(crate) use named;

/// A test that fails by panicking.
pub fn trial(name: impl Into<String>, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

/// A test that gets what `--engine` needs for the engine `id`, and is ignored if that is not under test.
pub fn trial_on(id: &str, name: impl Into<String>, test: impl FnOnce(&str) + Send + 'static) -> Trial {
    let spec = specs_under_test(id).into_iter().next();
    let is_missing = spec.is_none();
    let spec = spec.unwrap_or_else(|| id.to_owned());
    trial(name, move || test(&spec)).with_ignored_flag(is_missing)
}

/// The Nodes under test that can be the model's executor.
pub fn executor_nodes() -> Vec<Installed> {
    let specs = specs_under_test("node");
    let commands = specs.iter().map(|spec| spec.strip_prefix("node=").unwrap_or(spec));
    let nodes = commands.filter_map(|command| Installed::behind(Path::new(command)));
    nodes.filter(Installed::can_execute).collect()
}
