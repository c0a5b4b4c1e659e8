//! Keys, by their names in `KeyboardEvent.key`.

use std::str::FromStr;

/// For each key that is not a character: its name, WebDriver's character for it, and its `keyCode`.
const NAMED: [(&str, char, u32); 17] = [
    ("Backspace", '\u{e003}', 8),
    ("Tab", '\u{e004}', 9),
    ("Enter", '\u{e006}', 13),
    ("Shift", '\u{e008}', 16),
    ("Control", '\u{e009}', 17),
    ("Alt", '\u{e00a}', 18),
    ("Escape", '\u{e00c}', 27),
    ("PageUp", '\u{e00e}', 33),
    ("PageDown", '\u{e00f}', 34),
    ("End", '\u{e010}', 35),
    ("Home", '\u{e011}', 36),
    ("ArrowLeft", '\u{e012}', 37),
    ("ArrowUp", '\u{e013}', 38),
    ("ArrowRight", '\u{e014}', 39),
    ("ArrowDown", '\u{e015}', 40),
    ("Insert", '\u{e016}', 45),
    ("Delete", '\u{e017}', 46),
];

pub(in crate::browser) struct Key {
    pub(super) name: String,
    /// As in `KeyboardEvent.code`, on a US keyboard; empty if unknown.
    pub(super) code: String,
    pub(super) key_code: u32,
    /// What the key types.
    pub(super) text: Option<char>,
    pub(super) webdriver: char,
}

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Key, String> {
        if let Some(&(_, webdriver, key_code)) = NAMED.iter().find(|(known, ..)| *known == name) {
            let side = if matches!(name, "Shift" | "Control" | "Alt") { "Left" } else { "" };
            let text = (name == "Enter").then_some('\r');
            return Ok(Key {
                name: name.to_owned(),
                code: format!("{name}{side}"),
                key_code,
                text,
                webdriver,
            });
        }
        let character: char = name.parse().map_err(|_| {
            let known = NAMED.map(|(known, ..)| known).join(", ");
            format!("the key `{name}`: give one character, or one of {known}")
        })?;
        let upper = character.to_ascii_uppercase();
        let code = match upper {
            'A'..='Z' => format!("Key{upper}"),
            '0'..='9' => format!("Digit{upper}"),
            ' ' => "Space".to_owned(),
            _ => String::new(),
        };
        let key_code = if code.is_empty() { 0 } else { upper.into() };
        Ok(Key { name: name.to_owned(), code, key_code, text: Some(character), webdriver: character })
    }
}
