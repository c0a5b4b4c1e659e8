//! The life of the page: parsing, deferred scripts, `DOMContentLoaded` and `load`.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-end>
//!
//! A step that the program cannot notice is no task: it is taken as early as it can be.

use std::collections::VecDeque;

use boa_engine::{Context, JsResult};
use loopcheck_core::Rule;
use loopcheck_model::{
    JobId,
    browser::{Effect, Source},
};

use super::{input, scripts};
use crate::{
    browser::{
        bindings::{attends_to, page, store::own, tasks},
        dom::{
            self,
            readiness::{Stage, progress},
            script_elements::Element,
        },
        events::{
            callbacks::checkpoint,
            event::{self, EVENT, Flags},
            event_kinds::PAGE_TRANSITION_EVENT,
            target,
        },
        interests::Interest,
        page::{Page, Script},
    },
    js::{refuse, rule},
};

#[derive(Default)]
struct Parser {
    /// Whether anything may be waiting that could run while the parser pauses.
    has_rivals: bool,
    deferred: VecDeque<(Script, usize)>,
    /// Scripts that `load` waits for.
    delaying_load: usize,
    load: Option<JobId>,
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
        dom::tree(js);
    }
    // A frame could lay the page out before its first script.
    parser(js).has_rivals = page.program.watch.layout;
    match parser(js).has_rivals {
        true => insert_up_to(next_script(&page, 0), js).and_then(|()| go_on(js)),
        false => parse(js),
    }
}

fn next_script(page: &Page, from: usize) -> usize {
    (from..page.nodes.len()).find(|&at| page.nodes[at].script.is_some()).unwrap_or(page.nodes.len())
}

fn insert_up_to(end: usize, js: &mut Context) -> JsResult<()> {
    let from = std::mem::replace(&mut progress(js).inserted, end);
    dom::insert_parsed(from..end, js)?;
    // A mutation observer sees a script before it starts, which is how pages block one.
    let newest_script =
        |js: &mut Context| (from..end).last().and_then(|at| dom::parsed_script_markup(at, js));
    let as_parsed = newest_script(js);
    checkpoint(js)?;
    match newest_script(js) == as_parsed {
        true => Ok(()),
        false => Err(refuse(js, "changing a script element that the parser is about to start")),
    }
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
        && dom::is_parsed_node_connected(last, js)
    {
        // The files of a module can arrive before an earlier deferred script runs.
        let has_files_to_come = script.is_module && attends_to(Interest::ModuleFiles, js);
        parser(js).has_rivals |= !script.is_deferred || has_files_to_come;
        scripts::start_fetch(script, js)?;
        if script.is_async {
            scripts::execute_when_ready(script.clone(), Element::Parsed(last), false, js);
        } else if script.is_deferred {
            parser(js).deferred.push_back((script.clone(), last));
        } else {
            scripts::execute(script, Element::Parsed(last), js)?;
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
        let job = tasks::queue(
            js,
            Source::Parser(last),
            Rule::ScriptOrder,
            &label(node.script.as_ref()),
            move |js| {
                std::mem::take(&mut parser(js).ways_on)
                    .into_iter()
                    .for_each(|other| tasks::cancel(other, js));
                parse_through(last, js)
            },
        );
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
    let (script, has_content) =
        (rest.iter().find_map(|node| node.script.as_ref()), rest.iter().any(|node| node.is_content));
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

fn set_stage(stage: Stage, js: &mut Context) -> JsResult<()> {
    progress(js).stage = stage;
    if attends_to(Interest::ReadyState, js) {
        event::fire("readystatechange", &dom::document(js), js)
    } else {
        Ok(())
    }
}

/// "Stop parsing". `is_own_task` tells whether this is the moment at which it really happens.
fn stop_parsing(is_own_task: bool, js: &mut Context) -> JsResult<()> {
    set_stage(Stage::Interactive, js)?;
    run_deferred(is_own_task, js)
}

fn run_deferred(is_own_task: bool, js: &mut Context) -> JsResult<()> {
    if let Some((script, at)) = parser(js).deferred.pop_front() {
        let label = scripts::label(&script);
        let steps = move |js: &mut Context| {
            parser(js).has_rivals = true;
            scripts::execute(&script, Element::Parsed(at), js)?;
            run_deferred(true, js)
        };
        return pause(&label, steps, js);
    }
    progress(js).stage = Stage::ContentLoaded;
    if attends_to(Interest::DomContentLoaded, js) {
        progress(js).stage = Stage::ContentLoading;
        let place = |job| {
            if is_own_task { Effect::Queue(Source::DomManipulation, job) } else { Effect::QueueSoon(job) }
        };
        tasks::add(
            js,
            Rule::ScriptOrder,
            || "the `DOMContentLoaded` event".to_owned(),
            place,
            |js| {
                let event = event::trusted(&EVENT, "DOMContentLoaded", Flags::BUBBLES, [], js);
                target::dispatch(&event, &dom::document(js), js)?;
                progress(js).stage = Stage::ContentLoaded;
                load_when_ready(js)
            },
        );
    }
    load_when_ready(js)
}

/// A script is on its way. Engines wait even for one that a `DOMContentLoaded` listener inserts.
pub(super) fn delay_load(js: &mut Context) {
    rule(js, Rule::ScriptOrder);
    let stage = progress(js).stage;
    let parser = parser(js);
    parser.delaying_load += 1;
    if let Some(job) = parser.load.take_if(|_| stage == Stage::ContentLoading) {
        tasks::cancel(job, js);
    }
}

pub(super) fn release_load(js: &mut Context) -> JsResult<()> {
    parser(js).delaying_load -= 1;
    load_when_ready(js)
}

fn load_when_ready(js: &mut Context) -> JsResult<()> {
    let stage = progress(js).stage;
    let &mut Parser { delaying_load, load, .. } = parser(js);
    if !matches!(stage, Stage::ContentLoading | Stage::ContentLoaded) || delaying_load > 0 || load.is_some() {
        return Ok(());
    }
    // Input follows `load`, and so whatever is queued ahead of that.
    let orders_input = page(js).has_input() && attends_to(Interest::Rejections, js);
    if attends_to(Interest::Load, js) || orders_input {
        parser(js).load = Some(tasks::add(
            js,
            Rule::ScriptOrder,
            || "the `load` event".to_owned(),
            Effect::QueueSoon,
            load_page,
        ));
    } else if stage == Stage::ContentLoaded {
        progress(js).stage = Stage::Complete;
        input::begin(js);
    }
    Ok(())
}

fn load_page(js: &mut Context) -> JsResult<()> {
    set_stage(Stage::Complete, js)?;
    let (window, document) = (js.global_object(), dom::document(js));
    target::dispatch_as(&event::trusted(&EVENT, "load", Flags::NONE, [], js), &window, &document, js)?;
    let flags = Flags { composed: false, ..Flags::ALL };
    let shown = event::trusted(&PAGE_TRANSITION_EVENT, "pageshow", flags, [("persisted", false.into())], js);
    target::dispatch_as(&shown, &window, &document, js)?;
    input::begin(js);
    Ok(())
}
