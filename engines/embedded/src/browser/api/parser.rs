//! Parsing the page, up to the last of its deferred scripts.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-end>
//!
//! A step that the program cannot notice is no task: it is taken as early as it can be.

use std::collections::VecDeque;

use boa_engine::{Context, JsResult};
use loopcheck_core::Rule;
use loopcheck_model::{JobId, browser::Source};

use super::{load, scripts};
use crate::{
    browser::{
        bindings::{attends_to, notice, page, store::own, tasks},
        dom::{
            algorithms::mutation,
            data::{
                document::{is_connected, parsed_node, tree_unseen},
                readiness::{Stage, progress},
            },
        },
        events::stack::checkpoint,
        interests::Interest,
        page::{Page, Script},
    },
    js::refuse,
};

#[derive(Default)]
struct Parser {
    /// Whether anything may be waiting that could run while the parser pauses.
    has_rivals: bool,
    deferred: VecDeque<(Script, usize)>,
    /// The tasks of which one will be the parser's next.
    ways_on: Vec<JobId>,
}

fn parser(js: &mut Context) -> &mut Parser {
    own(js)
}

pub(super) fn open(js: &mut Context) -> JsResult<()> {
    let page = page(js);
    if let Some(what) = &page.unsupported {
        return Err(refuse(js, what));
    }
    if page.has_handlers {
        // An attribute of the body can add a listener to the window, so any pause may show.
        notice(Interest::ParserPauses, js);
    }
    // A frame could lay the page out before its first script.
    parser(js).has_rivals = page.program.watch.layout;
    if !parser(js).has_rivals {
        return parse(js);
    }
    insert_up_to(next_script(&page, 0), js)?;
    go_on(js)
}

fn next_script(page: &Page, from: usize) -> usize {
    (from..page.nodes.len()).find(|&at| page.nodes[at].script.is_some()).unwrap_or(page.nodes.len())
}

fn insert_up_to(end: usize, js: &mut Context) -> JsResult<()> {
    let from = std::mem::replace(&mut progress(js).inserted, end);
    mutation::insert_parsed(from..end, js)?;
    // A mutation observer sees a script before it starts, which is how pages block one.
    let newest_script = |js: &mut Context| (from..end).last().and_then(|at| script_markup(at, js));
    let as_parsed = newest_script(js);
    checkpoint(js)?;
    if newest_script(js) != as_parsed {
        return Err(refuse(js, "changing a script element that the parser is about to start"));
    }
    Ok(())
}

/// The markup of one of the page's nodes, if it is a script.
fn script_markup(at: usize, js: &mut Context) -> Option<String> {
    let tree = tree_unseen(js);
    let node = tree.get_unchecked(&parsed_node(at, js));
    node.has_name("script").then(|| node.html().to_string())
}

/// One task of the parser's, up to and including the next script.
fn parse(js: &mut Context) -> JsResult<()> {
    parse_through(next_script(&page(js), progress(js).inserted), js)
}

fn parse_through(last: usize, js: &mut Context) -> JsResult<()> {
    let page = page(js);
    progress(js).is_running = true;
    insert_up_to((last + 1).min(page.nodes.len()), js)?;
    if let Some(script) = page.nodes.get(last).and_then(|node| node.script.as_ref())
        && is_connected(parsed_node(last, js), js)
    {
        // The files of a module can arrive before an earlier deferred script runs.
        let has_files_to_come = script.is_module && attends_to(Interest::ModuleFiles, js);
        parser(js).has_rivals |= !script.is_deferred || has_files_to_come;
        scripts::start_fetch(script, js)?;
        if script.is_async {
            scripts::execute_when_ready(script.clone(), parsed_node(last, js), false, js);
        } else if script.is_deferred {
            parser(js).deferred.push_back((script.clone(), last));
        } else {
            scripts::execute(script, parsed_node(last, js), js)?;
        }
    }
    progress(js).is_running = false;
    go_on(js)
}

/// Lets other tasks run before `steps`, if there can be any.
fn pause(label: &str, steps: impl tasks::Steps, js: &mut Context) -> JsResult<()> {
    if !parser(js).has_rivals {
        return steps(js);
    }
    tasks::queue(js, Source::Parser(0), Rule::ScriptOrder, label, steps);
    Ok(())
}

/// Lets the parser stop after the next node or, if that shows, after any up to the next script.
fn pause_anywhere(page: &Page, from: usize, js: &mut Context) {
    let furthest = if attends_to(Interest::ParserBatches, js) { next_script(page, from) } else { from };
    for (last, node) in page.nodes.iter().enumerate().take(furthest + 1).skip(from) {
        let steps = move |js: &mut Context| {
            for other in std::mem::take(&mut parser(js).ways_on) {
                tasks::cancel(other, js);
            }
            parse_through(last, js)
        };
        let job =
            tasks::queue(js, Source::Parser(last), Rule::ScriptOrder, &label(node.script.as_ref()), steps);
        parser(js).ways_on.push(job);
    }
}

fn label(next: Option<&Script>) -> String {
    next.filter(|script| !script.is_deferred && !script.is_async)
        .map_or("more of the page".to_owned(), scripts::label)
}

fn go_on(js: &mut Context) -> JsResult<()> {
    let (page, from) = (page(js), progress(js).inserted);
    let rest = &page.nodes[from..];
    let script = rest.iter().find_map(|node| node.script.as_ref());
    let has_content = rest.iter().any(|node| node.is_content);
    match script {
        _ if !rest.is_empty() && parser(js).has_rivals && attends_to(Interest::ParserPauses, js) => {
            pause_anywhere(&page, from, js);
            Ok(())
        }
        // To put a script on the list of deferred ones runs nothing.
        Some(script) if script.is_deferred && !has_content => parse(js),
        _ if script.is_some() || has_content => pause(&label(script), parse, js),
        _ => {
            insert_up_to(page.nodes.len(), js)?;
            if attends_to(Interest::ReadyState, js) {
                pause("the end of parsing", |js| stop_parsing(true, js), js)
            } else {
                stop_parsing(false, js)
            }
        }
    }
}

/// "Stop parsing". `is_own_task` tells whether this is the moment at which it really happens.
fn stop_parsing(is_own_task: bool, js: &mut Context) -> JsResult<()> {
    load::set_stage(Stage::Interactive, js)?;
    run_deferred(is_own_task, js)
}

fn run_deferred(is_own_task: bool, js: &mut Context) -> JsResult<()> {
    let Some((script, at)) = parser(js).deferred.pop_front() else {
        load::after_parsing(is_own_task, js);
        return Ok(());
    };
    let label = scripts::label(&script);
    let steps = move |js: &mut Context| {
        parser(js).has_rivals = true;
        scripts::execute(&script, parsed_node(at, js), js)?;
        run_deferred(true, js)
    };
    pause(&label, steps, js)
}
