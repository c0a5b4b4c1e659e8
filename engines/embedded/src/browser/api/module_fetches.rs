//! When the files of modules arrive.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#fetch-a-single-module-script>
//!
//! A file that has arrived is at hand with no task, and those who wait for one go on in the task that
//! brings it. A whole graph arrives in one task, unless two fetches may want the same file at once:
//! only then can a program tell its files apart.

use std::path::{Path, PathBuf};

use boa_engine::{Context, JsResult};
use loopcheck_core::Rule;
use loopcheck_model::JobId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::module_map;
use crate::browser::{
    bindings::{
        attends_to, notice,
        store::own,
        tasks::{self, Steps},
    },
    interests::Interest,
};

#[derive(Default)]
struct Fetches {
    arrived: FxHashSet<PathBuf>,
    under_way: FxHashMap<PathBuf, Request>,
    graphs: Vec<GraphFetch>,
    /// Module script elements that have started and are still to run.
    waiting_scripts: usize,
}

struct Request {
    task: JobId,
    /// The graphs that wait for the file, oldest first.
    waiting: Vec<usize>,
}

struct GraphFetch {
    visited: FxHashSet<PathBuf>,
    /// How many files it waits for.
    pending: usize,
    on_complete: Option<Box<dyn Steps>>,
}

fn fetches(js: &mut Context) -> &mut Fetches {
    own(js)
}

/// Runs `on_complete` once the graph of `file` is there or lacks a file, which may be at once.
pub(super) fn fetch_import(file: &Path, on_complete: impl Steps, js: &mut Context) -> JsResult<()> {
    if may_share_a_file(file, js)? {
        notice(Interest::ModuleFiles, js);
    }
    fetch_graph(&[file.to_owned()], on_complete, js)
}

/// A module script element has started. `roots` gives its file or, if it is inline, those that it imports.
pub(super) fn start_script(
    roots: impl FnOnce(&mut Context) -> JsResult<Vec<PathBuf>>,
    js: &mut Context,
) -> JsResult<()> {
    fetches(js).waiting_scripts += 1;
    if attends_to(Interest::ModuleFiles, js) {
        return fetch_graph(&roots(js)?, |_| Ok(()), js);
    }
    if !fetches(js).under_way.is_empty() {
        notice(Interest::ModuleFiles, js);
    }
    Ok(())
}

/// A module script element is about to run, so whatever was still to come of its `graph` has just come.
pub(super) fn finish_script(graph: &[PathBuf], js: &mut Context) -> JsResult<()> {
    fetches(js).waiting_scripts -= 1;
    for file in graph {
        if let Some(task) = fetches(js).under_way.get(file).map(|request| request.task) {
            tasks::cancel(task, js);
        }
        arrive(file, js)?;
    }
    Ok(())
}

/// Whether a fetch of another graph may bring a file that the graph of `root` lacks.
fn may_share_a_file(root: &Path, js: &mut Context) -> JsResult<bool> {
    let others: Vec<_> = fetches(js).under_way.keys().filter(|file| *file != root).cloned().collect();
    let has_waiting_script = fetches(js).waiting_scripts > 0;
    if others.is_empty() && !has_waiting_script {
        return Ok(false);
    }
    let mut lacking = module_map::graph(&[root.to_owned()], js)?;
    lacking.retain(|file| !fetches(js).arrived.contains(file));
    let coming = module_map::graph(&others, js)?;
    Ok(lacking.iter().any(|file| has_waiting_script || coming.contains(file)))
}

fn fetch_graph(roots: &[PathBuf], on_complete: impl Steps, js: &mut Context) -> JsResult<()> {
    let graphs = &mut fetches(js).graphs;
    graphs.push(GraphFetch {
        visited: FxHashSet::default(),
        pending: 0,
        on_complete: Some(Box::new(on_complete)),
    });
    let graph = graphs.len() - 1;
    go_on(graph, roots, js)
}

/// Asks for `files`, and completes the graph if it then waits for nothing.
fn go_on(graph: usize, files: &[PathBuf], js: &mut Context) -> JsResult<()> {
    files.iter().try_for_each(|file| request(graph, file, js))?;
    if fetches(js).graphs[graph].pending == 0 { complete(graph, js) } else { Ok(()) }
}

fn complete(graph: usize, js: &mut Context) -> JsResult<()> {
    fetches(js).graphs[graph].on_complete.take().map_or(Ok(()), |on_complete| on_complete(js))
}

/// "Fetch a single module script"
fn request(graph: usize, file: &Path, js: &mut Context) -> JsResult<()> {
    if !fetches(js).graphs[graph].visited.insert(file.to_owned()) {
        return Ok(());
    }
    if fetches(js).arrived.contains(file) {
        return module_map::imports_of(file, js)?.iter().try_for_each(|import| request(graph, import, js));
    }
    fetches(js).graphs[graph].pending += 1;
    if let Some(request) = fetches(js).under_way.get_mut(file) {
        request.waiting.push(graph);
        return Ok(());
    }
    let arriving = file.to_owned();
    let label = || format!("the import of `./{}`", file.display());
    let task = tasks::on_arrival(js, Rule::ScriptOrder, label, move |js| {
        if !attends_to(Interest::ModuleFiles, js) {
            for file in module_map::graph(std::slice::from_ref(&arriving), js)? {
                keep(&file, js);
            }
        }
        arrive(&arriving, js)
    });
    fetches(js).under_way.insert(file.to_owned(), Request { task, waiting: vec![graph] });
    Ok(())
}

/// Says whether there is such a file. A failed fetch is not remembered, so the next import tries again.
fn keep(file: &Path, js: &mut Context) -> bool {
    let exists = module_map::exists(file, js);
    if exists {
        fetches(js).arrived.insert(file.to_owned());
    }
    exists
}

fn arrive(file: &Path, js: &mut Context) -> JsResult<()> {
    let exists = keep(file, js);
    let Some(Request { waiting, .. }) = fetches(js).under_way.remove(file) else { return Ok(()) };
    let imports = module_map::imports_of(file, js)?;
    for graph in waiting {
        fetches(js).graphs[graph].pending -= 1;
        if exists { go_on(graph, &imports, js)? } else { complete(graph, js)? }
    }
    Ok(())
}
