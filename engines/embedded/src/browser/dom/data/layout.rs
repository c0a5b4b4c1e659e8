//! What stands in for a layout engine: what is dirty, and sizes that are set in pixels.

use boa_engine::{Context, JsResult};
use dom_query::{NodeId, NodeRef};
use loopcheck_core::{Rule, StepKind};
use rustc_hash::FxHashMap;

use super::{
    css::{self, Declarations},
    document::{is_connected, tree, tree_unseen},
    nodes::{character_data, has_tag, inclusive_ancestors, tag},
    tags,
};
use crate::{
    browser::bindings::{page, store::own},
    js::{announce, print, refuse, resume, rule},
};

/// Elements that are blocks by default, with neither padding nor border.
const PLAIN_BLOCKS: &[&str] = &[
    "address",
    "article",
    "aside",
    "blockquote",
    "body",
    "div",
    "figure",
    "footer",
    "form",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "li",
    "main",
    "nav",
    "p",
    "pre",
    "section",
];

/// How many elements and lines can come before one that is surely in view.
const FIRST_SCREEN_BOXES: usize = 5;
/// A width, and a height for all of those together, that any viewport has room for.
const FIRST_SCREEN_PIXELS: u32 = 200;
const CHARACTERS_ON_A_LINE: usize = 30;

#[derive(Default)]
struct Layout {
    has_style_sheet: bool,
    /// Grows with every change that could move or resize anything.
    version: u64,
    laid_out_version: u64,
    has_new_nodes: bool,
    /// Something changed of which only an engine could say whether it needs a layout.
    is_doubtful: bool,
    /// The elements that were restyled since the last layout, as they were then.
    restyled: FxHashMap<NodeId, Declarations>,
}

/// In pixels, where known.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Size {
    pub width: Option<u32>,
    pub height: Option<u32>,
}

/// What an observer sees of an element.
#[derive(Clone, Copy)]
pub(crate) struct Seen<T> {
    pub value: T,
    /// If the value is not fully known: the version of the page that it belongs to.
    version: Option<u64>,
}

impl<T: PartialEq> Seen<T> {
    fn new(value: T, is_known: bool, js: &mut Context) -> Self {
        Seen { value, version: (!is_known).then(|| version(js)) }
    }

    /// Whether there is something to report. If the model cannot tell, it refuses `what`.
    pub fn differs_from(&self, reported: Option<Seen<T>>, what: &str, js: &mut Context) -> JsResult<bool> {
        match reported {
            Some(reported) if reported.version != self.version => Err(refuse(js, what)),
            _ => Ok(reported.is_none_or(|reported| reported.value != self.value)),
        }
    }
}

pub(crate) fn laid_out_version(js: &mut Context) -> u64 {
    own::<Layout>(js).laid_out_version
}

pub(crate) fn version(js: &mut Context) -> u64 {
    own::<Layout>(js).version
}

fn display(element: &NodeRef) -> Option<String> {
    css::declarations(element).shift_remove("display")
}

/// Whether a node is in the document and not hidden, as far as attributes tell.
pub(crate) fn has_box(node: &NodeRef) -> bool {
    let is_hidden = |node: &NodeRef| match display(node) {
        Some(display) => display == "none",
        None => {
            node.has_attr("hidden") || has_tag(node, &["head", "link", "meta", "script", "style", "title"])
        }
    };
    let ancestors = inclusive_ancestors(node.tree, node.id);
    ancestors.last().is_some_and(NodeRef::is_document) && !ancestors.iter().any(is_hidden)
}

pub(crate) fn is_rendered(element: NodeId, js: &mut Context) -> bool {
    has_box(&tree(js).get_unchecked(&element))
}

fn is_understood(declarations: &Declarations) -> bool {
    declarations.iter().all(|(name, value)| css::is_understood(name, value))
}

/// Whether the model understands all that bears on an element's own box.
pub(crate) fn has_known_style(element: &NodeRef, js: &mut Context) -> bool {
    let is_known = |node: &NodeRef| is_understood(&css::for_layout(node)) && !node.has_name("table");
    !is_connected(element.id, js)
        || (!own::<Layout>(js).has_style_sheet
            && inclusive_ancestors(element.tree, element.id).iter().all(is_known))
}

/// The size that a block's style sets, which includes any scroll bars.
pub(crate) fn declared_size(element: &NodeRef, js: &mut Context) -> Size {
    let (declarations, is_known) = (css::declarations(element), has_known_style(element, js));
    if is_known && !has_box(element) {
        return Size { width: Some(0), height: Some(0) };
    }
    let is_block = match declarations.get("display") {
        Some(display) => {
            display != "inline" && (element.has_name("span") || PLAIN_BLOCKS.contains(&tag(element).as_str()))
        }
        None => PLAIN_BLOCKS.contains(&tag(element).as_str()),
    };
    let length =
        |name| declarations.get(name).and_then(|value| css::pixels(value)).filter(|_| is_known && is_block);
    Size { width: length("width"), height: length("height") }
}

/// The size of an element's content, which without scroll bars is that of its box.
pub(crate) fn size(element: NodeId, js: &mut Context) -> Seen<Size> {
    let tree = tree(js);
    let element = tree.get_unchecked(&element);
    let may_scroll = css::declarations(&element)
        .get("overflow")
        .is_some_and(|overflow| overflow == "auto" || overflow == "scroll");
    let size = if may_scroll { Size { width: None, height: None } } else { declared_size(&element, js) };
    Seen::new(size, size.width.is_some() && size.height.is_some(), js)
}

/// Whether an element is wholly in the viewport, or has no box. `None` if it depends on layout.
pub(crate) fn is_in_view(element: NodeId, js: &mut Context) -> Seen<Option<bool>> {
    let tree = tree(js);
    let node = tree.get_unchecked(&element);
    let answer = if !has_known_style(&node, js) {
        None
    } else if has_box(&node) {
        is_near_the_top(&node).then_some(true)
    } else {
        Some(false)
    };
    Seen::new(answer, answer.is_some(), js)
}

/// Whether so little comes before an element's end that any viewport holds it.
fn is_near_the_top(element: &NodeRef) -> bool {
    let Some(body) = element.tree.body() else { return false };
    let last = std::iter::successors(Some(*element), NodeRef::last_child).last().unwrap_or(*element);
    let around = inclusive_ancestors(element.tree, body.id).into_iter().map(|node| (node, false));
    let (mut count, mut height) = (0, 0);
    for (node, is_content) in around.chain(body.descendants_it().map(|node| (node, true))) {
        if has_box(&node) {
            let Some(set_height) = height_in_first_screen(&node) else { return false };
            height += set_height;
            count += if node.is_text() {
                node.text().trim().len().div_ceil(CHARACTERS_ON_A_LINE)
            } else {
                usize::from(is_content)
            };
        }
        if count > FIRST_SCREEN_BOXES || height > FIRST_SCREEN_PIXELS {
            return false;
        }
        if is_content && node.id == last.id {
            return true;
        }
    }
    false
}

/// What decides where an element is: the text and style of each box up to its end.
#[derive(PartialEq)]
pub(crate) struct BoxesUpTo(Vec<(NodeId, Option<String>, Declarations)>);

pub(crate) fn boxes_up_to(element: NodeId, js: &mut Context) -> BoxesUpTo {
    let tree = tree(js);
    let after =
        inclusive_ancestors(&tree, element).iter().find_map(NodeRef::next_sibling).map(|node| node.id);
    let root = tree.root();
    let boxes = root.descendants_it().take_while(|node| Some(node.id) != after).filter(has_box);
    BoxesUpTo(boxes.map(|node| (node.id, character_data(&node), css::for_layout(&node))).collect())
}

/// The height that a node's style sets. `None` if its style could push something out of view.
fn height_in_first_screen(node: &NodeRef) -> Option<u32> {
    let height = |(name, value): (String, String)| match (name.as_str(), css::pixels(&value)) {
        ("height", pixels) => pixels,
        ("width", Some(pixels)) if pixels <= FIRST_SCREEN_PIXELS => Some(0),
        ("display", _) if css::is_understood(&name, &value) => Some(0),
        _ => None,
    };
    css::for_layout(node).into_iter().map(height).sum()
}

pub(crate) fn nodes_changed(js: &mut Context) {
    let layout = own::<Layout>(js);
    layout.version += 1;
    layout.has_new_nodes = true;
}

/// A node has joined the document.
pub(crate) fn inserted(node: &NodeRef, js: &mut Context) {
    if node.has_name("style") || tags::is_linked_sheet(node) {
        own::<Layout>(js).has_style_sheet = true;
        may_have_changed(node, js);
    }
}

/// The children or the text of a node change.
pub(crate) fn content_changed(node: &NodeRef, js: &mut Context) {
    if own::<Layout>(js).has_style_sheet {
        may_have_changed(node, js);
    } else if has_box(node) {
        nodes_changed(js);
    }
}

pub(crate) fn may_have_changed(node: &NodeRef, js: &mut Context) {
    if is_connected(node.id, js) {
        let layout = own::<Layout>(js);
        layout.version += 1;
        layout.is_doubtful = true;
    }
}

/// An attribute is about to get another value.
pub(crate) fn attribute_changes(element: &NodeRef, name: &str, value: Option<&str>, js: &mut Context) {
    let is_inert = matches!(name, "id" | "class" | "title" | "tabindex" | "role")
        || ["data-", "aria-", "on"].iter().any(|start| name.starts_with(start));
    if own::<Layout>(js).has_style_sheet || !(is_inert || name == "style") {
        may_have_changed(element, js);
    } else if name == "style"
        && css::for_layout(element) != css::without_paint(css::parse(value.unwrap_or_default()))
        && element.parent().is_some_and(|parent| has_box(&parent))
    {
        let layout = own::<Layout>(js);
        layout.version += 1;
        layout.restyled.entry(element.id).or_insert_with(|| css::for_layout(element));
    }
}

/// Whether the page has changed since its last layout. `None` if the model cannot tell.
fn is_dirty(js: &mut Context) -> Option<bool> {
    let tree = tree_unseen(js);
    let layout = own::<Layout>(js);
    let (mut is_dirty, mut is_doubtful) = (layout.has_new_nodes, layout.is_doubtful);
    for (element, old) in &layout.restyled {
        let new = css::for_layout(&tree.get_unchecked(element));
        let differs = |name: &str| old.get(name) != new.get(name);
        let is_plain = is_understood(old) && is_understood(&new);
        is_dirty |= is_plain
            && ["width", "height", "margin-left", "margin-top"].into_iter().any(differs)
            && has_box(&tree.get_unchecked(element));
        is_doubtful |= !is_plain || *old != new;
    }
    (is_dirty || !is_doubtful).then_some(is_dirty)
}

/// Whether a frame would change what the next read of geometry logs.
pub(crate) fn is_watched_and_dirty(js: &mut Context) -> bool {
    page(js).program.watch.layout && is_dirty(js) != Some(false)
}

pub(crate) fn lay_out(js: &mut Context) {
    let layout = own::<Layout>(js);
    layout.has_new_nodes = false;
    layout.is_doubtful = false;
    layout.laid_out_version = layout.version;
    layout.restyled.clear();
}

/// The program reads the geometry of an element.
pub(crate) fn force(element: NodeId, js: &mut Context) -> JsResult<()> {
    rule(js, Rule::ForcedLayout);
    if !is_connected(element, js) {
        return Ok(());
    }
    let (is_dirty, is_watched) = (is_dirty(js), page(js).program.watch.layout);
    if is_watched && is_dirty.is_none() {
        return Err(refuse(js, "watching layouts after a change that may or may not need one"));
    }
    if is_dirty == Some(true) {
        let reader = announce(js, StepKind::Render, Rule::ForcedLayout, || "a forced layout".to_owned());
        if is_watched {
            print(js, "[layout]")?;
        }
        resume(js, reader);
    }
    lay_out(js);
    Ok(())
}

/// The words on the screen, for a trace.
pub(crate) fn visible_text(js: &mut Context) -> String {
    let tree = tree_unseen(js);
    let texts = tree.root().descendants().into_iter().filter(|node| node.is_nonempty_text() && has_box(node));
    texts.map(|node| node.text().trim().to_owned()).collect::<Vec<_>>().join(" ")
}
