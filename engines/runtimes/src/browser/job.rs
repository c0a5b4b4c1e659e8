//! What the page is told about one run.

use loopcheck_core::{Input, Program, RunOptions, SourceKind};
use serde::Serialize;

use super::{document, driver::Driver, site::Site};
use crate::markup;

/// The ways in which a page can arrive.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrival {
    /// By `document.write`, which is the fastest.
    Written,
    Served,
    InPieces,
}

/// Attempts take these in turn. Each is an arrival, and whether frames are already running.
const STARTS: [(Arrival, bool); 6] = [
    (Arrival::Written, false),
    (Arrival::InPieces, true),
    (Arrival::Served, false),
    (Arrival::Written, true),
    (Arrival::InPieces, false),
    (Arrival::Served, true),
];

/// One run of one program. `runner/types.d.ts` describes the fields.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Job<'a> {
    markup: Option<String>,
    address: String,
    text: String,
    files: Vec<&'a String>,
    other_scripts: bool,
    stored: bool,
    preload: Option<&'a str>,
    input: &'a [Input],
    answers: &'a [String],
    pub(super) dialogs: bool,
    pub(super) hidden: bool,
    paint: Option<(&'a str, &'a str)>,
    pub(super) layout: bool,
    frames_running: bool,
    timeout_ms: f64,
}

impl<'a> Job<'a> {
    /// Also has `site` serve the program.
    pub(super) fn new(
        site: &Site,
        driver: &dyn Driver,
        program: &'a Program,
        options: &RunOptions,
        preload: Option<&'a str>,
    ) -> Self {
        let (arrival, frames_running) = STARTS[options.attempt as usize % STARTS.len()];
        let is_page = program.kind == SourceKind::Html;
        let is_written = arrival == Arrival::Written && driver.parses_written_pages() && !is_page;
        let texts = [&program.source, &program.html].into_iter().chain(program.files.values());
        let first_markup = if is_page { &program.source } else { &program.html };
        let text = texts.map(String::as_str).chain(preload).collect::<Vec<_>>().join("\n");
        // To listen for dialogs slows Chromium down. One that this misses is refused.
        let dialogs =
            program.path.is_some() || ["alert", "confirm", "prompt"].iter().any(|name| text.contains(name));
        Job {
            markup: is_written.then(|| document::parts(program).concat()),
            address: site.publish(program, arrival == Arrival::InPieces),
            text,
            files: program.files.keys().collect(),
            other_scripts: is_page || markup::has_script(&program.html),
            stored: program.path.is_some(),
            preload,
            input: &program.input,
            answers: &program.answers,
            dialogs,
            hidden: program.hidden,
            paint: program.watch.paint.as_deref().map(|selector| (selector, first_markup.as_str())),
            layout: program.watch.layout,
            frames_running,
            timeout_ms: options.limits.timeout.as_secs_f64() * 1000.0,
        }
    }
}
