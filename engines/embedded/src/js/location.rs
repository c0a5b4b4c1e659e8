//! Where in its own files a program is, for refusals and errors.

use std::{path::Path, rc::Rc};

use boa_engine::{
    Context,
    vm::{CallFrame, SourcePath},
};
use loopcheck_core::Location;
use loopcheck_model::JobId;
use rustc_hash::FxHashMap;

use super::kernel::{kernel, state};

/// A line of a source, in the form that is cheap to take.
#[derive(Clone)]
pub(super) struct Site {
    path: Rc<Path>,
    line: u32,
}

/// The lines that started the host's work, which stand in while no code of the program's runs.
#[derive(Default)]
struct Origins {
    jobs: FxHashMap<JobId, Site>,
    running: Option<Site>,
}

/// A path as a report shows it: from the entry point's folder, if it is inside that.
fn name_of(path: &Path, js: &mut Context) -> String {
    let folder = kernel(js).entry.parent().unwrap_or(Path::new(""));
    path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned()
}

/// Whether a source is the model's own copy of one of Node's libraries.
pub(super) fn is_internal(path: &Path) -> bool {
    path.starts_with("node:")
}

/// Code that is in no file, such as a handler's attribute, has a name in brackets.
pub(super) fn is_file(path: &Path) -> bool {
    let name = path.as_os_str().as_encoded_bytes();
    let is_bracketed = name.starts_with(b"(") && name.ends_with(b")");
    !is_internal(path) && !is_bracketed
}

fn site_on_stack(js: &Context) -> Option<Site> {
    js.stack_trace().map(CallFrame::position).find_map(|frame| match frame.path {
        SourcePath::Path(path) if is_file(&path) => Some(Site { path, line: frame.position?.line_number() }),
        _ => None,
    })
}

pub(super) fn current_site(js: &mut Context) -> Option<Site> {
    site_on_stack(js).or_else(|| state::<Origins>(js).running.clone())
}

pub(super) fn job_made(job: JobId, js: &mut Context) {
    if let Some(site) = current_site(js) {
        state::<Origins>(js).jobs.insert(job, site);
    }
}

pub(super) fn job_started(job: JobId, js: &mut Context) {
    let origins = state::<Origins>(js);
    origins.running = origins.jobs.get(&job).cloned();
}

pub(super) fn job_ended(job: JobId, js: &mut Context) {
    state::<Origins>(js).jobs.remove(&job);
}

/// Has the host's work from now on stand for a line that ran earlier.
pub(super) fn restore_origin(site: Site, js: &mut Context) {
    state::<Origins>(js).running = Some(site);
}

/// Has the host's work from now on stand for the line that is running.
pub(super) fn note_origin(js: &mut Context) {
    state::<Origins>(js).running = current_site(js);
}

/// Has the host's work from now on stand for a line that is not running.
pub(super) fn set_origin(path: &Path, line: u32, js: &mut Context) {
    state::<Origins>(js).running = Some(Site { path: path.into(), line });
}

/// `None` unless `path` is one of the program's files.
pub(super) fn in_file(path: &Path, line: u32, js: &mut Context) -> Option<Location> {
    is_file(path).then(|| Location { file: name_of(path, js), line })
}

/// The innermost place on the stack that is in one of the program's files.
pub(super) fn on_stack(js: &mut Context) -> Option<Location> {
    let Site { path, line } = site_on_stack(js)?;
    in_file(&path, line, js)
}

/// The place on the stack, or else the one that started the host's work.
pub(super) fn current(js: &mut Context) -> Option<Location> {
    let Site { path, line } = current_site(js)?;
    in_file(&path, line, js)
}

/// The [`current`] place. What belongs to no line, such as a page on Node, gets the entry point's name.
pub(super) fn describe_current(js: &mut Context) -> String {
    match current(js) {
        Some(place) => place.to_string(),
        None => {
            let entry = kernel(js).entry.clone();
            name_of(&entry, js)
        }
    }
}
