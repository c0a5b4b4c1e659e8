//! The declarations of a `style` attribute, and the few that the model understands.

use cssparser::{Delimiter, ParseError, Parser, Token};
use dom_query::NodeRef;

/// Properties and their values, in order.
pub(crate) type Declarations = indexmap::IndexMap<String, String>;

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

/// Engines round a number to this many digits.
const EXACT_DIGITS: usize = 6;

/// The properties of which some values [read back](reads_back).
pub(crate) const READABLE: &[&str] = &[
    "background",
    "background-color",
    "color",
    "display",
    "height",
    "left",
    "margin-left",
    "margin-top",
    "opacity",
    "overflow",
    "position",
    "top",
    "visibility",
    "width",
];

/// Properties that change no box, whatever their value.
const PAINT_ONLY: &[&str] =
    &["background", "background-color", "color", "cursor", "opacity", "outline", "text-decoration"];

/// Case counts only in the name of a custom property.
pub(crate) fn canonical_name(name: &str) -> String {
    if name.starts_with("--") { name.to_owned() } else { name.to_ascii_lowercase() }
}

pub(crate) fn has_import(sheet: &str) -> bool {
    let mut parser = Parser::new(sheet);
    while let Ok(token) = parser.next() {
        if matches!(token, Token::AtKeyword(name) if name.eq_ignore_ascii_case("import")) {
            return true;
        }
    }
    false
}

pub(crate) fn parse(text: &str) -> Declarations {
    let (mut parser, mut declarations) = (Parser::new(text), Declarations::new());
    while !parser.is_exhausted() {
        let declaration = parser.parse_until_after(Delimiter::Semicolon, |parser| {
            let name = parser.expect_ident_cloned()?;
            parser.expect_colon()?;
            let start = parser.position();
            while parser.next().is_ok() {}
            Ok::<_, ParseError<()>>((canonical_name(&name), parser.slice_from(start).trim().to_owned()))
        });
        declarations.extend(declaration.ok());
    }
    declarations
}

pub(crate) fn declarations(element: &NodeRef) -> Declarations {
    element.attr("style").map(|text| parse(&text)).unwrap_or_default()
}

/// A length that is a whole number of pixels.
pub(crate) fn pixels(value: &str) -> Option<u32> {
    let digits = value.strip_suffix("px")?;
    digits.parse().ok().filter(|length: &u32| digits.len() <= EXACT_DIGITS && length.to_string() == digits)
}

/// Whether every browser takes this declaration, and gives its value back unchanged.
pub(crate) fn reads_back(name: &str, value: &str) -> bool {
    is_understood(name, value)
        || matches!(
            (name, value),
            ("display", "flex" | "grid" | "inline-flex") | ("visibility", "hidden" | "visible")
        )
}

/// Whether it reads back, and the model knows what it does to boxes too.
pub(crate) fn is_understood(name: &str, value: &str) -> bool {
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

fn is_short_number(digits: &str) -> bool {
    digits.len() <= EXACT_DIGITS
        && digits.parse().is_ok_and(|number: f64| number.is_finite() && number.to_string() == digits)
}

/// The declarations that bear on layout.
pub(crate) fn for_layout(element: &NodeRef) -> Declarations {
    without_paint(declarations(element))
}

pub(crate) fn without_paint(mut declarations: Declarations) -> Declarations {
    declarations.retain(|name, _| !PAINT_ONLY.contains(&name.as_str()));
    declarations
}

/// `fooBar` as `foo-bar`.
pub(crate) fn dashed(name: &str) -> String {
    let mut dashed = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() {
            dashed.push('-');
        }
        dashed.push(letter.to_ascii_lowercase());
    }
    dashed
}

/// `foo-bar` as `fooBar`.
pub(crate) fn camel_cased(name: &str) -> String {
    let mut camel_cased = String::new();
    let mut letters = name.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter == '-'
            && let Some(initial) = letters.next_if(char::is_ascii_lowercase)
        {
            camel_cased.push(initial.to_ascii_uppercase());
        } else {
            camel_cased.push(letter);
        }
    }
    camel_cased
}
