//! JavaScript as words, strings and symbols, so that a comment or a string is never taken for code.
//!
//! Any text has tokens, whether it parses or not. Only a parser can always tell a division from a
//! regular expression, so they are fit for choosing a default, and never for a verdict.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name, a keyword, or the digits of a number.
    Word(&'a str),
    /// What stands between quotes, with its escapes as they were typed.
    String(&'a str),
    /// A regular expression, or the end of a template.
    OtherLiteral,
    Symbol(char),
}

pub(super) fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut scanner = Scanner { rest: source, tokens: Vec::new(), open_braces: Vec::new() };
    while let Some(first) = scanner.rest.chars().next() {
        scanner.read_token(first);
    }
    scanner.tokens
}

enum Brace {
    Plain,
    /// The `${` of a template.
    Substitution,
}

struct Scanner<'a> {
    rest: &'a str,
    tokens: Vec<Token<'a>>,
    open_braces: Vec<Brace>,
}

impl<'a> Scanner<'a> {
    fn read_token(&mut self, first: char) {
        if is_in_word(first) {
            let end = self.rest.find(|c| !is_in_word(c)).unwrap_or(self.rest.len());
            let (word, rest) = self.rest.split_at(end);
            self.tokens.push(Token::Word(word));
            self.rest = rest;
            return;
        }
        self.rest = &self.rest[first.len_utf8()..];
        match first {
            '/' if self.rest.starts_with('/') => self.skip_past("\n"),
            '/' if self.rest.starts_with('*') => {
                self.rest = &self.rest[1..];
                self.skip_past("*/");
            }
            '/' if self.expects_operand() => self.read_regular_expression(),
            '\'' | '"' => {
                let (text, _) = self.take_until(&[first, '\n']);
                self.tokens.push(Token::String(text));
            }
            '`' => self.read_template(),
            '{' => {
                self.open_braces.push(Brace::Plain);
                self.tokens.push(Token::Symbol(first));
            }
            '}' => match self.open_braces.pop() {
                Some(Brace::Substitution) => self.read_template(),
                _ => self.tokens.push(Token::Symbol(first)),
            },
            _ if first.is_whitespace() => {}
            _ => self.tokens.push(Token::Symbol(first)),
        }
    }

    fn expects_operand(&self) -> bool {
        match self.tokens.last() {
            None => true,
            Some(Token::Word(word)) => ["await", "case", "return", "typeof", "yield"].contains(word),
            Some(Token::Symbol(symbol)) => !matches!(symbol, ')' | ']'),
            Some(Token::String(_) | Token::OtherLiteral) => false,
        }
    }

    fn read_regular_expression(&mut self) {
        while let (_, Some('[')) = self.take_until(&['/', '[', '\n']) {
            // A slash within a class does not end it.
            if self.take_until(&[']', '\n']).1 != Some(']') {
                break;
            }
        }
        self.tokens.push(Token::OtherLiteral);
    }

    /// Reads up to the template's end, or to its next substitution.
    fn read_template(&mut self) {
        while let (_, Some('$')) = self.take_until(&['`', '$']) {
            if let Some(rest) = self.rest.strip_prefix('{') {
                self.rest = rest;
                self.open_braces.push(Brace::Substitution);
                self.tokens.push(Token::Symbol('{'));
                return;
            }
        }
        self.tokens.push(Token::OtherLiteral);
    }

    fn skip_past(&mut self, end: &str) {
        self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest);
    }

    /// Moves past the first of `ends` that is not escaped. Gives the text before it, and which it was.
    fn take_until(&mut self, ends: &[char]) -> (&'a str, Option<char>) {
        let text = self.rest;
        let mut characters = text.char_indices();
        while let Some((at, character)) = characters.next() {
            if character == '\\' {
                characters.next();
            } else if ends.contains(&character) {
                self.rest = characters.as_str();
                return (&text[..at], Some(character));
            }
        }
        self.rest = "";
        (text, None)
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}
