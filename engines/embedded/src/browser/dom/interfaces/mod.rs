//! The DOM's JavaScript classes. They convert arguments and results, and leave the work to the
//! algorithms. This file is the table of them, which none of them knows.

mod accessors;
mod attribute_methods;
mod class_list;
mod dataset;
mod document;
mod element;
mod fields;
pub(crate) mod geometry;
mod html_elements;
mod lists;
mod mutation_observer;
mod node;
mod parent;
mod style;

use boa_engine::{Context, JsObject};
use dom_query::{NodeData, NodeRef};

use crate::{
    browser::bindings::{
        own_properties::with_own_properties,
        store::{create, exotic},
    },
    js::Class,
};

/// The classes that are globals.
pub(crate) fn classes() -> impl Iterator<Item = &'static Class> {
    let classes = [
        &node::NODE,
        &node::CHARACTER_DATA,
        &node::TEXT,
        &node::COMMENT,
        &node::DOCUMENT_TYPE,
        &document::DOCUMENT,
        &document::HTML_DOCUMENT,
        &document::DOCUMENT_FRAGMENT,
        &element::ELEMENT,
        &element::HTML_ELEMENT,
        &class_list::DOM_TOKEN_LIST,
        &lists::NODE_LIST,
        &lists::HTML_COLLECTION,
        &mutation_observer::MUTATION_OBSERVER,
        &mutation_observer::MUTATION_RECORD,
    ];
    classes.into_iter().chain(html_elements::classes())
}

pub(super) fn class_of(node: &NodeRef) -> &'static Class {
    node.query_or(&node::NODE, |inner| match &inner.data {
        NodeData::Document => &document::HTML_DOCUMENT,
        NodeData::Fragment => &document::DOCUMENT_FRAGMENT,
        NodeData::Text { .. } => &node::TEXT,
        NodeData::Doctype { .. } => &node::DOCUMENT_TYPE,
        NodeData::Comment { .. } | NodeData::ProcessingInstruction { .. } => &node::COMMENT,
        NodeData::Element(element) => html_elements::class_of_tag(&element.name.local),
    })
}

pub(crate) fn create_wrapper(node: &NodeRef, js: &mut Context) -> JsObject {
    if node.has_name("form") {
        exotic(class_of(node), node.id, with_own_properties::<fields::NamedControls>, js)
    } else {
        create(class_of(node), node.id, js)
    }
}
