//! The runner's own files, by their paths on the site.

macro_rules! runner_files {
    ($($name:literal),*) => { &[$((concat!(".loopcheck/", $name), include_str!(concat!("../runner/", $name)))),*] };
}

const SCRIPTS: &[(&str, &str)] = runner_files![
    "format.js",
    "host.js",
    "input.js",
    "link.js",
    "modules.js",
    "paint.js",
    "run.js",
    "storage.js",
    "turns.js",
    "frame/absent.js",
    "frame/console.js",
    "frame/dialogs.js",
    "frame/events.js",
    "frame/layout.js",
    "frame/loading.js",
    "frame/messages.js",
    "frame/timers.js",
    "frame/tools.js",
    "frame/workers.js"
];

/// Beside the program's files, because a frame that is written takes its address from this page.
pub(super) const HOST_PAGE: &str = ".loopcheck.html";
pub(super) const HOST_MARKUP: &str = include_str!("../runner/host.html");

/// The text of the runner's script at `path`.
pub(super) fn script(path: &str) -> Option<&'static str> {
    SCRIPTS.iter().find(|(known, _)| *known == path).map(|(_, text)| *text)
}
