//! From the parser's events to a tree.

use std::collections::HashMap;

use super::{
    events::{Event, Kind, Mark, Parser, SyntaxError},
    node::{Node, Value},
};

const MAX_DEPTH: usize = 128;

/// How many bytes all aliases together may stand for, since aliases of aliases multiply.
const MAX_ALIAS_BYTES: usize = 64 << 20;

pub(super) enum ParseError {
    Syntax(SyntaxError),
    TooDeep(Mark),
    TooManyAliases(Mark),
    SecondDocument(Mark),
    Empty,
}

/// The root of the only document. A `---` on the last line does no harm.
pub(super) fn parse(text: &str) -> Result<Node, ParseError> {
    let mut builder = Builder { parser: Parser::new(text), anchors: HashMap::new(), alias_bytes: 0 };
    let mut root = None;
    loop {
        let Event { kind, start, .. } = builder.next()?;
        match kind {
            Kind::DocumentStart if root.is_none() => root = builder.node(0)?,
            Kind::DocumentStart => match builder.node(0) {
                Ok(Some(node)) if node.is_blank() => {}
                _ => return Err(ParseError::SecondDocument(start)),
            },
            Kind::StreamEnd => return root.filter(|root| !root.is_blank()).ok_or(ParseError::Empty),
            _ => {}
        }
    }
}

struct Builder<'text> {
    parser: Parser<'text>,
    anchors: HashMap<String, Node>,
    alias_bytes: usize,
}

impl Builder<'_> {
    fn next(&mut self) -> Result<Event, ParseError> {
        self.parser.next().map_err(ParseError::Syntax)
    }

    /// The next node, which `depth` lists and maps hold, or `None` at the end of the innermost.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, ParseError> {
        let Event { kind, start, anchor, tag } = self.next()?;
        let invalid = |problem: String| ParseError::Syntax(SyntaxError { problem, at: start });
        // YAML's own tags, such as `!!str`, come as URIs.
        if tag.is_some_and(|tag| tag.starts_with('!')) {
            return Err(invalid("`!` starts a tag".to_owned()));
        }
        let node = match kind {
            Kind::ListStart | Kind::MapStart if depth == MAX_DEPTH => return Err(ParseError::TooDeep(start)),
            Kind::Scalar { text, is_wrapped } => Node { start, value: Value::Text(text), is_wrapped },
            Kind::ListStart => Node { start, value: self.list(depth + 1)?, is_wrapped: false },
            Kind::MapStart => Node { start, value: self.map(depth + 1)?, is_wrapped: false },
            Kind::Alias(name) => {
                let Some(node) = self.anchors.get(&name).cloned() else {
                    return Err(invalid(format!(
                        "`*` starts an alias, and nothing has the anchor `&{name}`"
                    )));
                };
                self.count_copy(&node, depth, start)?;
                node
            }
            Kind::End | Kind::StreamStart | Kind::DocumentStart | Kind::StreamEnd => return Ok(None),
        };
        if let Some(anchor) = anchor {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }

    fn list(&mut self, depth: usize) -> Result<Value, ParseError> {
        let mut items = Vec::new();
        while let Some(item) = self.node(depth)? {
            // A long line of a log may be wrapped. Under a key, it is more likely a forgotten `|`.
            items.push(Node { is_wrapped: false, ..item });
        }
        Ok(Value::List(items))
    }

    fn map(&mut self, depth: usize) -> Result<Value, ParseError> {
        let mut entries = Vec::new();
        while let Some(key) = self.node(depth)? {
            let value = self.node(depth)?.expect("the parser gives every key a value");
            entries.push((key, value));
        }
        Ok(Value::Map(entries))
    }

    /// Holds what the alias at `alias` stands for to the limits.
    fn count_copy(&mut self, node: &Node, depth: usize, alias: Mark) -> Result<(), ParseError> {
        self.alias_bytes += size_of::<Node>();
        match &node.value {
            Value::Text(text) => self.alias_bytes += text.len(),
            _ if depth == MAX_DEPTH => return Err(ParseError::TooDeep(alias)),
            Value::List(items) => {
                for item in items {
                    self.count_copy(item, depth + 1, alias)?;
                }
            }
            Value::Map(entries) => {
                for (key, value) in entries {
                    self.count_copy(key, depth + 1, alias)?;
                    self.count_copy(value, depth + 1, alias)?;
                }
            }
        }
        if self.alias_bytes > MAX_ALIAS_BYTES {
            return Err(ParseError::TooManyAliases(alias));
        }
        Ok(())
    }
}
