//! Compiling scripts and modules.

use std::{
    borrow::Cow,
    cell::RefCell,
    ops::ControlFlow,
    path::{Path, PathBuf},
    pin::pin,
    rc::Rc,
    task::{self, Waker},
};

use boa_engine::{
    Context, JsError, JsResult, JsValue, Module, Script, Source,
    ast::{self, Expression, expression::access::PropertyAccessField, scope::Scope, visitor::Visitor},
    builtins::promise::PromiseState,
    interner::{Interner, Sym},
    parser::{self, Parser, lexer},
};
use loopcheck_core::SyntaxError;

use super::{
    globals,
    kernel::{check_running, kernel},
    reuse, rewrite,
};

/// A source as it was given to Boa.
pub(super) struct Compiled {
    pub path: PathBuf,
    pub text: String,
    pub is_module: bool,
}

/// A parsed source, for looking at.
pub(super) enum Tree {
    Script(ast::Script),
    Module(ast::Module),
}

impl Tree {
    pub fn parse(text: &str, is_module: bool) -> Result<Tree, SyntaxError> {
        Tree::parse_with(text, is_module, &mut Interner::default())
    }

    pub fn parse_with(text: &str, is_module: bool, interner: &mut Interner) -> Result<Tree, SyntaxError> {
        let scope = Scope::new_global();
        let terminated = terminated(text, is_module);
        let mut parser = Parser::new(Source::from_bytes(&*terminated));
        let tree = match is_module {
            true => parser.parse_module(&scope, interner).map(Tree::Module),
            false => parser.parse_script(&scope, interner).map(Tree::Script),
        };
        tree.map_err(|error| syntax_error(&error, text))
    }

    pub fn visit<'ast, V: Visitor<'ast>>(&'ast self, visitor: &mut V) -> ControlFlow<V::BreakTy> {
        match self {
            Tree::Script(script) => visitor.visit_script(script),
            Tree::Module(module) => visitor.visit_module(module),
        }
    }
}

/// Boa inserts no semicolon after an `export { … }` that ends a module.
fn terminated(text: &str, is_module: bool) -> Cow<'_, str> {
    if is_module && text.contains("export") { format!("{text}\n;").into() } else { text.into() }
}

/// The name in `.name` or `["name"]`.
pub(super) fn fixed_name(field: &PropertyAccessField) -> Option<Sym> {
    match field {
        PropertyAccessField::Const(name) => Some(name.sym()),
        PropertyAccessField::Expr(key) => match &**key {
            Expression::Literal(literal) => literal.as_string(),
            _ => None,
        },
    }
}

fn syntax_error(error: &parser::Error, text: &str) -> SyntaxError {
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

/// Boa parses `using` only in some places. A source that fails at one may well be valid.
pub(super) fn is_at_using(error: &SyntaxError, text: &str) -> bool {
    let line = text.lines().nth(error.line as usize - 1).unwrap_or_default();
    line.split_whitespace().any(|word| word.rsplit(['(', '{', ';']).next() == Some("using"))
}

fn check(text: &str, is_module: bool) -> Result<(), SyntaxError> {
    Tree::parse(text, is_module).err().filter(|error| !is_at_using(error, text)).map_or(Ok(()), Err)
}

pub(crate) fn check_script(text: &str) -> Result<(), SyntaxError> {
    check(text, false)
}

pub(crate) fn check_module(text: &str) -> Result<(), SyntaxError> {
    check(text, true)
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

/// Readies the realm for a source.
fn prepare_for(text: &str, js: &mut Context) -> JsResult<()> {
    // A subclass can add private fields to any object.
    if text.contains('#') && text.contains("extends") {
        reuse::forbid(js);
    }
    super::text::watch_error_text(text, js)?;
    globals::build_all_if_inspected(text, js)
}

fn compile<T>(
    text: &str,
    path: &Path,
    is_module: bool,
    js: &mut Context,
    parse: impl FnOnce(Source<'_, parser::source::UTF8Input<&[u8]>>, &mut Context) -> JsResult<T>,
) -> JsResult<(T, Rc<Compiled>)> {
    let text = rewrite::apply(text, is_module, js)?.into_owned();
    let parsed = parse(Source::from_bytes(&*terminated(&text, is_module)).with_path(path), js)?;
    Ok((parsed, Rc::new(Compiled { path: path.to_owned(), text, is_module })))
}

/// Runs a classic script. A trace shows the lines of the path whose file name is the entry point's.
pub(crate) fn run_script(text: &str, path: &Path, js: &mut Context) -> JsResult<JsValue> {
    prepare_for(text, js)?;
    let (script, compiled) = reuse::script(text, path, js, |js| {
        compile(text, path, false, js, |source, js| Script::parse(source, None, js))
    })?;
    kernel(js).sources.push(compiled);
    script.evaluate(js)
}

pub(crate) fn parse_module(text: &str, path: &Path, js: &mut Context) -> JsResult<Module> {
    prepare_for(text, js)?;
    let (module, compiled) = compile(text, path, true, js, |source, js| Module::parse(source, None, js))?;
    kernel(js).sources.push(compiled);
    Ok(module)
}

/// Loads and links all that a module imports, at once. When that may happen is the host's to model.
pub(crate) fn link_module(module: &Module, js: &mut Context) -> JsResult<()> {
    load_module(module, js)?;
    module.link(js)
}

/// Loads all that a module imports, at once.
pub(crate) fn load_module(module: &Module, js: &mut Context) -> JsResult<()> {
    let track_rejection = std::mem::replace(&mut kernel(js).hooks.track_rejection, |_, _, _| ());
    let loaded = module.load(js);
    while let Some(job) = kernel(js).microtasks.module_loads.pop_front() {
        let cell = RefCell::new(&mut *js);
        // The loader never waits, so one poll finishes it.
        let _ = pin!(job.call(&cell)).poll(&mut task::Context::from_waker(Waker::noop()));
    }
    kernel(js).hooks.track_rejection = track_rejection;
    check_running(js)?;
    match loaded.state() {
        PromiseState::Rejected(reason) => Err(JsError::from_opaque(reason)),
        _ => Ok(()),
    }
}
