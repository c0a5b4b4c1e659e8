//! The classes of the elements that have one of their own.

use boa_engine::JsArgs;

use super::{
    accessors::{boolean_attribute, text_attribute},
    element::HTML_ELEMENT,
    fields,
    lists::collection,
    node,
};
use crate::{
    browser::{
        bindings::{idl::DONE, store::own},
        dom::{
            algorithms::attributes,
            data::{live_lists::Filter, script_elements::Scripts},
            wrappers::{query, this_node},
        },
    },
    js::{Accessor, Class, refuse},
};

const fn class(name: &'static str, accessors: &'static [Accessor]) -> Class {
    Class { name, parent: Some(&HTML_ELEMENT), accessors, ..Class::EMPTY }
}

static CLASSES: [(&[&str], Class); 30] = [
    (&["a"], class("HTMLAnchorElement", &[])),
    (&["blockquote", "q"], class("HTMLQuoteElement", &[])),
    (&["body"], class("HTMLBodyElement", &[])),
    (&["br"], class("HTMLBRElement", &[])),
    (
        &["button"],
        class(
            "HTMLButtonElement",
            &[
                boolean_attribute!("disabled"),
                text_attribute!("name"),
                text_attribute!("value"),
                fields::TYPE,
            ],
        ),
    ),
    (&["div"], class("HTMLDivElement", &[])),
    (&["dl"], class("HTMLDListElement", &[])),
    (
        &["form"],
        Class {
            methods: &[("requestSubmit", fields::request_submit)],
            ..class("HTMLFormElement", &[collection!("elements", Filter::Controls)])
        },
    ),
    (&["h1", "h2", "h3", "h4", "h5", "h6"], class("HTMLHeadingElement", &[])),
    (&["head"], class("HTMLHeadElement", &[])),
    (&["hr"], class("HTMLHRElement", &[])),
    (&["html"], class("HTMLHtmlElement", &[])),
    (
        &["input"],
        class(
            "HTMLInputElement",
            &[
                boolean_attribute!("disabled"),
                text_attribute!("name"),
                text_attribute!("placeholder"),
                fields::TYPE,
                fields::VALUE,
                fields::CHECKED,
            ],
        ),
    ),
    (&["label"], class("HTMLLabelElement", &[text_attribute!("htmlFor", "for")])),
    (&["li"], class("HTMLLIElement", &[])),
    (&["link"], class("HTMLLinkElement", &[])),
    (&["meta"], class("HTMLMetaElement", &[])),
    (&["ol"], class("HTMLOListElement", &[])),
    (&["p"], class("HTMLParagraphElement", &[])),
    (&["pre"], class("HTMLPreElement", &[])),
    (&["script"], class("HTMLScriptElement", SCRIPT)),
    (&["span"], class("HTMLSpanElement", &[])),
    (&["style"], class("HTMLStyleElement", &[])),
    (&["table"], class("HTMLTableElement", &[])),
    (&["tbody", "tfoot", "thead"], class("HTMLTableSectionElement", &[])),
    (&["td", "th"], class("HTMLTableCellElement", &[])),
    (&["textarea"], class("HTMLTextAreaElement", &[boolean_attribute!("disabled"), fields::VALUE])),
    (&["title"], class("HTMLTitleElement", &[])),
    (&["tr"], class("HTMLTableRowElement", &[])),
    (&["ul"], class("HTMLUListElement", &[])),
];

const SCRIPT: &[Accessor] = &[
    text_attribute!("type"),
    boolean_attribute!("defer"),
    ("text", node::text_content, Some(node::set_text_content)),
    ("src", |_, _, js| Err(refuse(js, "reading the `src` of a script")), text_attribute!("src").2),
    (
        "async",
        |this, _, js| {
            let element = this_node(this, js)?;
            let is_forced = own::<Scripts>(js).unstarted.contains(&element)
                && !own::<Scripts>(js).in_order.contains(&element);
            query(this, js, |script| (is_forced || script.has_attr("async")).into())
        },
        Some(|this, args, js| {
            let element = this_node(this, js)?;
            own::<Scripts>(js).in_order.insert(element);
            attributes::set_boolean(element, "async", args.get_or_undefined(0).to_boolean(), js).and(DONE)
        }),
    ),
];

pub(super) fn classes() -> impl Iterator<Item = &'static Class> {
    CLASSES.iter().map(|(_, class)| class)
}

pub(super) fn class_of_tag(tag: &str) -> &'static Class {
    match CLASSES.iter().find(|(tags, _)| tags.contains(&tag)) {
        Some((_, class)) => class,
        None => &HTML_ELEMENT,
    }
}
