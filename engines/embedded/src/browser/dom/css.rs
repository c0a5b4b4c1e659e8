//! The declarations of a `style` attribute, and the few that the model understands.

use cssparser::{Delimiter, ParseError, Parser};
use dom_query::NodeRef;

/// Properties and their values, in order.
pub(super) type Declarations = indexmap::IndexMap<String, String>;

const COLORS: &[&str] = &[
    "black",
    "blue",
    "brown",
    "cyan",
    "gold",
    "gray",
    "green",
    "grey",
    "lime",
    "magenta",
    "navy",
    "orange",
    "pink",
    "purple",
    "red",
    "silver",
    "teal",
    "transparent",
    "white",
    "yellow",
];

/// Properties that change no box, whatever their value.
const PAINT_ONLY: &[&str] =
    &["background", "background-color", "color", "cursor", "opacity", "outline", "text-decoration"];

pub(super) fn parse(text: &str) -> Declarations {
    let (mut parser, mut declarations) = (Parser::new(text), Declarations::new());
    while !parser.is_exhausted() {
        let declaration = parser.parse_until_after(Delimiter::Semicolon, |parser| {
            let name = parser.expect_ident_cloned()?;
            parser.expect_colon()?;
            let start = parser.position();
            while parser.next().is_ok() {}
            Ok::<_, ParseError<()>>((name.to_ascii_lowercase(), parser.slice_from(start).trim().to_owned()))
        });
        declarations.extend(declaration.ok());
    }
    declarations
}

pub(super) fn declarations(element: &NodeRef) -> Declarations {
    element.attr("style").map(|text| parse(&text)).unwrap_or_default()
}

/// A length that is a whole number of pixels.
pub(super) fn pixels(value: &str) -> Option<u32> {
    let digits = value.strip_suffix("px")?;
    digits.parse().ok().filter(|length: &u32| *length < 1_000_000 && length.to_string() == digits)
}

/// Whether every browser takes this declaration, and gives its value back unchanged.
pub(super) fn reads_back(name: &str, value: &str) -> bool {
    is_understood(name, value)
        || matches!(
            (name, value),
            ("display", "flex" | "grid" | "inline-flex") | ("visibility", "hidden" | "visible")
        )
}

/// Whether it reads back, and the model knows what it does to boxes too.
pub(super) fn is_understood(name: &str, value: &str) -> bool {
    let is_short_number = |digits: &str| {
        digits.len() < 7
            && digits.parse().is_ok_and(|number: f64| number.is_finite() && number.to_string() == digits)
    };
    let is_length =
        ["px", "%", "em"].iter().any(|unit| value.strip_suffix(unit).is_some_and(is_short_number))
            || value == "auto";
    match name {
        "width" | "height" => is_length && !value.starts_with('-'),
        "left" | "top" | "margin-left" | "margin-top" => is_length,
        "color" | "background" | "background-color" => COLORS.contains(&value),
        "opacity" => is_short_number(value),
        "display" => matches!(value, "none" | "block" | "inline" | "inline-block"),
        "position" => matches!(value, "static" | "relative" | "absolute" | "fixed"),
        "overflow" => matches!(value, "visible" | "hidden" | "auto" | "scroll"),
        _ => false,
    }
}

/// The declarations that bear on layout.
pub(super) fn for_layout(element: &NodeRef) -> Declarations {
    without_paint(declarations(element))
}

pub(super) fn without_paint(mut declarations: Declarations) -> Declarations {
    declarations.retain(|name, _| !PAINT_ONLY.contains(&name.as_str()));
    declarations
}
