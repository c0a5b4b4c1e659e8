//! The two changes to a script by which `page/imports.js` learns of `import()`. No line moves.

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    ArrowFunctionExpression, AwaitExpression, ForOfStatement, Function, ImportExpression,
    VariableDeclaration, VariableDeclarationKind,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::SourceType;
use oxc_syntax::scope::ScopeFlags;
use serde::Deserialize;

const KEYWORD: &str = "import";

/// What the page wants put into a script.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Edit {
    is_module: bool,
    /// The function that takes the place of the keyword in each `import(…)`.
    importer: String,
    /// A function to call after the module's last statement, with whether it has a top-level `await`.
    announcer: Option<String>,
}

impl Edit {
    /// The changed script, or `None` if it needs no change or does not parse.
    pub fn apply(&self, source: &str) -> Option<String> {
        if self.announcer.is_none() && !source.contains(KEYWORD) {
            return None;
        }
        let outline = Outline::of(source, self.is_module)?;
        if self.announcer.is_none() && outline.import_calls.is_empty() {
            return None;
        }
        let mut edited = String::new();
        let mut copied = 0;
        for start in outline.import_calls {
            edited += &source[copied..start];
            edited += &self.importer;
            copied = start + KEYWORD.len();
        }
        edited += &source[copied..];
        if let Some(announcer) = &self.announcer {
            edited += &format!("\n{announcer}({});", outline.has_top_level_await);
        }
        Some(edited)
    }
}

#[derive(Default)]
struct Outline {
    /// The byte at which each starts, in order.
    import_calls: Vec<usize>,
    has_top_level_await: bool,
    function_depth: usize,
}

impl Outline {
    fn of(source: &str, is_module: bool) -> Option<Outline> {
        let allocator = Allocator::default();
        let source_type = if is_module { SourceType::mjs() } else { SourceType::script() };
        let parsed = Parser::new(&allocator, source, source_type).parse();
        if !parsed.diagnostics.is_empty() {
            return None;
        }
        let mut outline = Outline::default();
        outline.visit_program(&parsed.program);
        outline.import_calls.sort_unstable();
        Some(outline)
    }

    fn note_await(&mut self) {
        if self.function_depth == 0 {
            self.has_top_level_await = true;
        }
    }
}

impl<'a> Visit<'a> for Outline {
    fn visit_import_expression(&mut self, call: &ImportExpression<'a>) {
        // `import.defer` and `import.source` are left alone, and refused when they ask for a file.
        if call.phase.is_none() {
            self.import_calls.push(call.span.start as usize);
        }
        walk::walk_import_expression(self, call);
    }

    fn visit_await_expression(&mut self, expression: &AwaitExpression<'a>) {
        self.note_await();
        walk::walk_await_expression(self, expression);
    }

    fn visit_for_of_statement(&mut self, statement: &ForOfStatement<'a>) {
        if statement.r#await {
            self.note_await();
        }
        walk::walk_for_of_statement(self, statement);
    }

    fn visit_variable_declaration(&mut self, declaration: &VariableDeclaration<'a>) {
        if declaration.kind == VariableDeclarationKind::AwaitUsing {
            self.note_await();
        }
        walk::walk_variable_declaration(self, declaration);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        self.function_depth += 1;
        walk::walk_function(self, function, flags);
        self.function_depth -= 1;
    }

    fn visit_arrow_function_expression(&mut self, function: &ArrowFunctionExpression<'a>) {
        self.function_depth += 1;
        walk::walk_arrow_function_expression(self, function);
        self.function_depth -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(source: &str, announcer: Option<&str>) -> Option<String> {
        Edit { is_module: true, importer: "hook".to_owned(), announcer: announcer.map(str::to_owned) }
            .apply(source)
    }

    #[test]
    fn only_calls_of_import_are_routed() {
        let source = "import { of } from 'é'; import /* a */ (import(of)); a.import('import(b)');";
        let routed = "import { of } from 'é'; hook /* a */ (hook(of)); a.import('import(b)');";
        assert_eq!(edited(source, None).as_deref(), Some(routed));
        assert_eq!(edited("import.meta.url; /import(a)/; ({ import(a) {} });", None), None);
        assert_eq!(edited("import(", None), None);
    }

    #[test]
    fn the_announcement_tells_of_await_outside_functions() {
        for (source, has_await) in [
            ("async function a() { await b } async () => await b // end", false),
            ("if (a) await b", true),
            ("for await (a of b);", true),
            ("await using a = b", true),
            ("({ async [await a]() {} })", true),
        ] {
            assert_eq!(edited(source, Some("done")), Some(format!("{source}\ndone({has_await});")));
        }
    }
}
