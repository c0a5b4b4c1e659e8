//! Parsing a source, to look at it.

use std::ops::ControlFlow;

use boa_engine::{
    Source,
    ast::{
        self, Expression,
        expression::access::{PropertyAccess, PropertyAccessField},
        scope::Scope,
        visitor::Visitor,
    },
    interner::{Interner, Sym},
    parser::{self, Parser, lexer},
};
use loopcheck_core::SyntaxError;

pub(crate) enum Tree {
    Script(ast::Script),
    Module(ast::Module),
}

impl Tree {
    pub fn parse(text: &str, is_module: bool) -> Result<Tree, SyntaxError> {
        Tree::parse_with(text, is_module, &mut Interner::default())
    }

    pub fn parse_with(text: &str, is_module: bool, interner: &mut Interner) -> Result<Tree, SyntaxError> {
        Tree::try_parse(text, is_module, interner).map_err(|error| syntax_error(&error, text))
    }

    pub(super) fn try_parse(
        text: &str,
        is_module: bool,
        interner: &mut Interner,
    ) -> Result<Tree, parser::Error> {
        let mut parser = Parser::new(Source::from_bytes(text));
        if is_module {
            return parser.parse_module(&Scope::new_global(), interner).map(Tree::Module);
        }
        // This skips Boa's analysis of scopes, which is quadratic in the names of one scope.
        parser.parse_eval(false, interner).map(|(script, _)| Tree::Script(script))
    }

    pub fn visit<'ast, V: Visitor<'ast>>(&'ast self, visitor: &mut V) -> ControlFlow<V::BreakTy> {
        match self {
            Tree::Script(script) => visitor.visit_script(script),
            Tree::Module(module) => visitor.visit_module(module),
        }
    }
}

/// The name in `.name` or `["name"]`.
pub(crate) fn fixed_name(field: &PropertyAccessField) -> Option<Sym> {
    match field {
        PropertyAccessField::Const(name) => Some(name.sym()),
        PropertyAccessField::Expr(key) => match &**key {
            Expression::Literal(literal) => literal.as_string(),
            _ => None,
        },
    }
}

/// The name of an expression that is just a variable.
pub(crate) fn variable(expression: &Expression) -> Option<Sym> {
    match expression.flatten() {
        Expression::Identifier(name) => Some(name.sym()),
        _ => None,
    }
}

/// The object and the name of an expression that is `object.name` or `object["name"]`.
pub(crate) fn member(expression: &Expression) -> Option<(&Expression, Sym)> {
    match expression.flatten() {
        Expression::PropertyAccess(access) => member_of_access(access),
        _ => None,
    }
}

pub(crate) fn member_of_access(access: &PropertyAccess) -> Option<(&Expression, Sym)> {
    match access {
        PropertyAccess::Simple(access) => Some((access.target(), fixed_name(access.field())?)),
        _ => None,
    }
}

/// Whether a name is one of these.
pub(crate) fn is_among(name: Sym, words: &[&str], interner: &Interner) -> bool {
    interner.resolve_expect(name).utf8().is_some_and(|name| words.contains(&name))
}

pub(super) fn syntax_error(error: &parser::Error, text: &str) -> SyntaxError {
    use parser::Error::{Expected, General, Lex, Unexpected};
    let at = match error {
        Expected { span, .. } | Unexpected { span, .. } => Some(span.start()),
        General { position, .. } | Lex { err: lexer::Error::Syntax(_, position) } => Some(*position),
        _ => None,
    };
    let last_line = u32::try_from(text.trim_end().lines().count()).unwrap_or(u32::MAX).max(1);
    let (line, column) = at.map_or((last_line, 1), |at| (at.line_number(), at.column_number()));
    let message = match error {
        parser::Error::AbruptEnd => "unexpected end of input".to_owned(),
        _ => error.to_string().replace(&format!(" at line {line}, col {column}"), ""),
    };
    SyntaxError { message, line, column }
}

/// What a classic script declares at its top level.
#[derive(Default)]
pub(crate) struct Declared {
    /// By `var` or `function`.
    pub variables: Vec<String>,
    /// By `let`, `const` or `class`.
    pub lexical: Vec<String>,
}

pub(crate) fn declared_names(text: &str) -> Declared {
    let mut interner = Interner::default();
    let Ok(Tree::Script(script)) = Tree::parse_with(text, false, &mut interner) else {
        return Declared::default();
    };
    let name = |symbol| interner.resolve_expect(symbol).to_string();
    Declared {
        variables: ast::operations::var_declared_names(&script).into_iter().map(name).collect(),
        lexical: ast::operations::lexically_declared_names(&script).into_iter().map(name).collect(),
    }
}
