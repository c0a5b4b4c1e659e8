//! Scrolling an element whose height, and whose one child's height, are set in pixels.
//!
//! <https://drafts.csswg.org/cssom-view/#scrolling-events>

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use dom_query::{NodeId, NodeRef};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{css, geometry, layout, this_node, tree, wrap};
use crate::{
    browser::{
        bindings::{idl::DONE, page, store::own},
        events::event,
    },
    js::{Accessor, refuse},
};

#[derive(Default)]
struct Scrolling {
    offsets: FxHashMap<NodeId, u32>,
    /// The "pending scroll event targets".
    pending: IndexSet<NodeId>,
    /// The version of the page when something was last scrolled.
    version: u64,
}

pub(super) const SCROLL_TOP: Accessor = ("scrollTop", scroll_top, Some(set_scroll_top));

fn scroll_top(this: &JsValue, _: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let element = this_node(this, js)?;
    layout::force(element, js)?;
    // The user's keys, and the aiming of a click, can scroll too.
    match page(js).has_input() {
        false => Ok(own::<Scrolling>(js).offsets.get(&element).copied().unwrap_or(0).into()),
        true => geometry::unknown("scrollTop", js),
    }
}

/// How far an element can scroll at least.
fn range(element: &NodeRef, js: &mut Context) -> Option<u32> {
    let mut content =
        element.children().into_iter().filter(|child| child.is_element() || child.is_nonempty_text());
    let only = content.next().filter(|_| content.next().is_none())?;
    let is_in_flow = css::for_layout(&only).keys().all(|name| name == "width" || name == "height");
    let scrolls = css::declarations(element).get("overflow").is_some_and(|overflow| overflow != "visible")
        && !element.has_name("body");
    layout::set_size(&only, js)
        .height?
        .checked_sub(layout::set_size(element, js).height?)
        .filter(|_| scrolls && is_in_flow)
}

fn set_scroll_top(this: &JsValue, args: &[JsValue], js: &mut Context) -> JsResult<JsValue> {
    let (element, wanted) = (this_node(this, js)?, args.get_or_undefined(0).to_number(js)?);
    let is_in_range = range(&tree(js).get_unchecked(&element), js)
        .is_some_and(|range| (0.0..=f64::from(range)).contains(&wanted));
    if !is_in_range || wanted.fract() != 0.0 || page(js).program.watch.layout {
        return Err(refuse(js, "scrolling where it depends on layout"));
    }
    layout::force(element, js)?;
    let version = layout::version(js);
    let scrolling = own::<Scrolling>(js);
    scrolling.version = version;
    if scrolling.offsets.insert(element, wanted as u32).unwrap_or(0) != wanted as u32 {
        scrolling.pending.insert(element);
    }
    DONE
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
        .try_for_each(|element| event::fire("scroll", &wrap(element, js), js))
}
