//! Scrolling an element whose height, and whose one child's height, are set in pixels.
//!
//! <https://drafts.csswg.org/cssom-view/#scrolling-events>

use boa_engine::{Context, JsResult};
use dom_query::{NodeId, NodeRef};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use crate::{
    browser::{
        bindings::{page, store::own},
        dom::{
            data::{css, document::tree, layout},
            wrappers::wrap,
        },
        events::dispatch::fire,
    },
    js::refuse,
};

#[derive(Default)]
struct Scrolling {
    offsets: FxHashMap<NodeId, u32>,
    /// The "pending scroll event targets".
    pending: IndexSet<NodeId>,
    /// The version of the page when something was last scrolled.
    version: u64,
}

pub(crate) fn offset(element: NodeId, js: &mut Context) -> u32 {
    own::<Scrolling>(js).offsets.get(&element).copied().unwrap_or(0)
}

/// How far an element can scroll at least.
fn range(element: &NodeRef, js: &mut Context) -> Option<u32> {
    let mut content = element.children();
    content.retain(|child| child.is_element() || child.is_nonempty_text());
    let [only] = &content[..] else { return None };
    let is_in_flow = css::for_layout(only).keys().all(|name| name == "width" || name == "height");
    let scrolls = css::declarations(element).get("overflow").is_some_and(|overflow| overflow != "visible")
        && !element.has_name("body");
    if !scrolls || !is_in_flow {
        return None;
    }
    layout::declared_size(only, js).height?.checked_sub(layout::declared_size(element, js).height?)
}

pub(crate) fn scroll_to(element: NodeId, wanted: f64, js: &mut Context) -> JsResult<()> {
    let is_in_range = range(&tree(js).get_unchecked(&element), js)
        .is_some_and(|range| (0.0..=f64::from(range)).contains(&wanted));
    if !is_in_range || wanted.fract() != 0.0 || page(js).program.watch.layout {
        return Err(refuse(js, "scrolling where it depends on layout"));
    }
    layout::force(element, js)?;
    let (old, new, version) = (offset(element, js), wanted as u32, layout::version(js));
    let scrolling = own::<Scrolling>(js);
    scrolling.version = version;
    scrolling.offsets.insert(element, new);
    if new != old {
        scrolling.pending.insert(element);
    }
    Ok(())
}

pub(crate) fn has_events(js: &mut Context) -> JsResult<bool> {
    let version = layout::version(js);
    if own::<Scrolling>(js).version != version {
        // A scrolled element that shrinks or is hidden would scroll back.
        for (element, offset) in own::<Scrolling>(js).offsets.clone() {
            if offset > 0 && range(&tree(js).get_unchecked(&element), js).is_none_or(|range| range < offset) {
                return Err(refuse(js, "scrolling where it depends on layout"));
            }
        }
        own::<Scrolling>(js).version = version;
    }
    Ok(!own::<Scrolling>(js).pending.is_empty())
}

/// "Run the scroll steps"
pub(crate) fn run_steps(js: &mut Context) -> JsResult<()> {
    std::mem::take(&mut own::<Scrolling>(js).pending)
        .into_iter()
        .try_for_each(|element| fire("scroll", &wrap(element, js), js))
}
