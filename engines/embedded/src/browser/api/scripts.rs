//! Script elements.
//!
//! <https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model>

use std::path::Path;

use boa_engine::{Context, JsResult};
use dom_query::NodeId;
use loopcheck_core::Rule;
use loopcheck_model::browser::Source;

use super::{globals, modules, parser};
use crate::{
    browser::{
        bindings::{page, store::own, tasks},
        dom::{
            self,
            script_elements::{Element, Scripts},
        },
        events::{
            callbacks::{report, with_script},
            event,
        },
        page::{Code, Script},
    },
    js::{caught, run_script},
};

/// "Run a classic script". Its exception is reported before its microtasks run.
pub(super) fn run_classic(text: &str, path: &Path, js: &mut Context) -> JsResult<()> {
    globals::meet_declarations(&page(js).declared_by(text), js)?;
    with_script(js, |js| {
        caught(run_script(text, path, js), js)?.map_or_else(|error| report(error, js), |_| Ok(()))
    })
}

pub(super) fn label(script: &Script) -> String {
    let noun = if script.is_module { "module" } else { "script" };
    match &script.code {
        Code::Inline { .. } => format!("the inline {noun}"),
        Code::External(address) => format!("the {noun} `{address}`"),
    }
}

/// "Execute the script element"
pub(super) fn execute(script: &Script, element: Element, js: &mut Context) -> JsResult<()> {
    let outer = std::mem::replace(&mut own::<Scripts>(js).current, (!script.is_module).then_some(element));
    let arrived = match &script.code {
        code if script.is_module => modules::run(code, js)?,
        Code::Inline { text, path } => run_classic(text, path, js).map(|()| true)?,
        Code::External(address) => {
            let file = modules::file_at(address, js)?;
            page(js).read(&file).map(|text| run_classic(&text, &file, js)).transpose()?.is_some()
        }
    };
    own::<Scripts>(js).current = outer;
    if arrived && matches!(script.code, Code::Inline { .. }) {
        return Ok(());
    }
    event::fire(if arrived { "load" } else { "error" }, &dom::wrap(element.node(js), js), js)
}

/// Starts to fetch what a script needs, if other fetches could share it.
pub(super) fn start_fetch(script: &Script, js: &mut Context) -> JsResult<()> {
    if script.is_module { modules::start(&script.code, js) } else { Ok(()) }
}

/// Runs a script when it has arrived. The page's `load` event waits for that.
pub(super) fn execute_when_ready(script: Script, element: Element, in_order: bool, js: &mut Context) {
    parser::delay_load(js);
    let label = label(&script);
    let steps = move |js: &mut Context| execute(&script, element, js).and_then(|()| parser::release_load(js));
    match in_order {
        true => tasks::queue(js, Source::OrderedScripts, Rule::ScriptOrder, &label, steps),
        false => tasks::on_arrival(js, Rule::ScriptOrder, || label, steps),
    };
}

/// "Prepare the script element", after an insertion or a change that could make it run.
pub(super) fn prepare(element: NodeId, js: &mut Context) -> JsResult<()> {
    if !own::<Scripts>(js).unstarted.contains(&element) || !dom::is_connected(element, js) {
        return Ok(());
    }
    let script = Script::of(&dom::tree(js).get_unchecked(&element));
    let Some(script) =
        script.filter(|script| !matches!(&script.code, Code::Inline { text, .. } if text.is_empty()))
    else {
        return Ok(());
    };
    own::<Scripts>(js).unstarted.remove(&element);
    if !script.is_module && matches!(script.code, Code::Inline { .. }) {
        return execute(&script, Element::Inserted(element), js);
    }
    start_fetch(&script, js)?;
    let in_order = !script.is_async && own::<Scripts>(js).in_order.contains(&element);
    execute_when_ready(script, Element::Inserted(element), in_order, js);
    Ok(())
}
