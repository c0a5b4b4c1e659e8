//! Script elements.
//!
//! <https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model>

use std::path::Path;

use boa_engine::{Context, JsResult};
use dom_query::NodeId;
use loopcheck_core::Rule;
use loopcheck_model::browser::Source;

use super::{load, modules};
use crate::{
    browser::{
        bindings::{page, store::own, tasks},
        dom::{
            data::{
                document::{is_connected, tree},
                script_elements::Scripts,
            },
            wrappers::wrap,
        },
        events::{
            dispatch::{fire, report},
            stack::with_script,
        },
        page::{Code, Script},
    },
    js::{Declared, build_global, caught, is_global_left_out, refuse, run_script},
};

/// The properties of the window that no declaration can replace.
const UNFORGEABLE: &[&str] = &["document", "location", "top", "window"];

/// "Run a classic script". Its exception is reported before its microtasks run.
pub(super) fn run_classic(text: &str, path: &Path, js: &mut Context) -> JsResult<()> {
    meet_declarations(&page(js).declared_by(text), js)?;
    with_script(js, |js| {
        if let Err(error) = caught(run_script(text, path, js), js)? {
            report(error, js)?;
        }
        Ok(())
    })
}

/// A script's `var` is the window's property of that name, so that has to be there first.
fn meet_declarations(declared: &Declared, js: &mut Context) -> JsResult<()> {
    for name in declared.variables.iter().chain(&declared.lexical) {
        if UNFORGEABLE.contains(&name.as_str()) && !is_global_left_out(name, js) {
            return Err(refuse(js, format!("declaring `{name}`, which the window has for good")));
        }
    }
    for name in &declared.variables {
        if !is_global_left_out(name, js) {
            build_global(Some(name.clone()), js)?;
        }
    }
    Ok(())
}

pub(super) fn label(script: &Script) -> String {
    let noun = if script.is_module { "module" } else { "script" };
    match &script.code {
        Code::Inline { .. } => format!("the inline {noun}"),
        Code::External(address) => format!("the {noun} `{address}`"),
    }
}

/// "Execute the script element"
pub(super) fn execute(script: &Script, element: NodeId, js: &mut Context) -> JsResult<()> {
    let outer = std::mem::replace(&mut own::<Scripts>(js).current, (!script.is_module).then_some(element));
    let arrived = match &script.code {
        code if script.is_module => modules::run(code, js)?,
        Code::Inline { text, path } => {
            run_classic(text, path, js)?;
            true
        }
        Code::External(address) => {
            let file = modules::file_at(address, js)?;
            let source = page(js).read(&file);
            if let Some(source) = &source {
                run_classic(source, &file, js)?;
            }
            source.is_some()
        }
    };
    own::<Scripts>(js).current = outer;
    if arrived && matches!(script.code, Code::Inline { .. }) {
        return Ok(());
    }
    fire(if arrived { "load" } else { "error" }, &wrap(element, js), js)
}

/// Starts to fetch what a script needs, if other fetches could share it.
pub(super) fn start_fetch(script: &Script, js: &mut Context) -> JsResult<()> {
    if script.is_module { modules::start(&script.code, js) } else { Ok(()) }
}

/// Runs a script when it has arrived. The page's `load` event waits for that.
pub(super) fn execute_when_ready(script: Script, element: NodeId, in_order: bool, js: &mut Context) {
    load::delay(js);
    let label = label(&script);
    let steps = move |js: &mut Context| {
        execute(&script, element, js)?;
        load::end_delay(js);
        Ok(())
    };
    if in_order {
        tasks::queue(js, Source::OrderedScripts, Rule::ScriptOrder, &label, steps);
    } else {
        tasks::on_arrival(js, Rule::ScriptOrder, || label, steps);
    }
}

/// "Prepare the script element", after an insertion or a change that could make it run.
pub(super) fn prepare(element: NodeId, js: &mut Context) -> JsResult<()> {
    if !own::<Scripts>(js).unstarted.contains(&element) || !is_connected(element, js) {
        return Ok(());
    }
    let Some(script) = Script::of(&tree(js).get_unchecked(&element)) else { return Ok(()) };
    if matches!(&script.code, Code::Inline { text, .. } if text.is_empty()) {
        return Ok(());
    }
    own::<Scripts>(js).unstarted.remove(&element);
    if !script.is_module && matches!(script.code, Code::Inline { .. }) {
        return execute(&script, element, js);
    }
    start_fetch(&script, js)?;
    let in_order = !script.is_async && own::<Scripts>(js).in_order.contains(&element);
    execute_when_ready(script, element, in_order, js);
    Ok(())
}
