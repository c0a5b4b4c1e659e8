//! What a parsed source shows that a realm has to be ready for.

use std::{collections::BTreeSet, ops::ControlFlow};

use boa_engine::{
    ast::{
        Expression, ModuleItem, Spanned, Statement, StatementListItem,
        declaration::{ExportDeclaration, ImportDeclaration, ImportKind, ReExportKind},
        expression::{
            Identifier, OptionalOperationKind, literal::ObjectMethodDefinition, operator::unary::UnaryOp,
        },
        function::{ClassDeclaration, ClassElement, ClassExpression, PrivateName},
        pattern::ObjectPatternElement,
        property::{MethodDefinitionKind, PropertyName},
        statement::ForInLoop,
        visitor::{VisitWith, Visitor},
    },
    interner::{Interner, Sym},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{Tree, fixed_name, is_among, member, variable};

/// The members of an error that may hold text which the model cannot know.
pub(super) const ERROR_TEXT: &[&str] = &["message", "stack"];

/// The methods that can move or remove an existing property.
const RESHAPERS: &[&str] =
    &["__defineGetter__", "__defineSetter__", "defineProperties", "defineProperty", "deleteProperty"];

/// The words by which a program gets hold of a prototype, or makes an object one.
const WAYS_TO_A_PROTOTYPE: &[&str] =
    &["__proto__", "create", "getPrototypeOf", "inherits", "prototype", "setPrototypeOf"];

#[derive(Default)]
pub(super) struct Facts {
    /// Every name and every string.
    words: FxHashSet<String>,
    /// The variables that are read, each with the first line that does so.
    read: FxHashMap<String, u32>,
    /// The lines on which each name stands, in whatever role.
    lines: FxHashMap<String, BTreeSet<u32>>,
    /// The variables that `for…in`, `Object.keys` or the like goes over.
    enumerated: FxHashSet<String>,
    /// The variables that are the argument of a call.
    passed_on: FxHashSet<String>,
    pub deletes: bool,
    pub reshapes_objects: bool,
    pub has_private_members: bool,
    pub has_subclasses: bool,
    /// It reads [`ERROR_TEXT`] where no call can be put around that, as in a pattern.
    pub takes_error_text_unseen: bool,
    /// It has a `yield` inside `for…of` at which `return()` would not close the loop.
    pub has_unclosed_yield: bool,
    /// The line of a pattern whose reads Boa caches, although the program reshapes objects.
    pub cached_pattern: Option<u32>,
    /// Whether it could get hold of a prototype or define a getter. Only those make a cached read stale.
    pub has_prototypes_or_getters: bool,
    /// What it takes from other modules, by their specifiers.
    pub imports: FxHashMap<String, Imported>,
}

#[derive(Clone, Default)]
pub(crate) struct Imported {
    pub names: Vec<String>,
    /// By `import *` or `export *`.
    pub is_whole: bool,
}

impl Facts {
    pub fn of(tree: &Tree, interner: &Interner) -> Facts {
        let mut finder = Finder { interner, words: FxHashSet::default(), facts: Facts::default() };
        let _ = tree.visit(&mut finder);
        let mut facts = finder.facts;
        facts.words =
            finder.words.into_iter().map(|word| interner.resolve_expect(word).to_string()).collect();
        facts.reshapes_objects = facts.deletes || facts.mentions(RESHAPERS);
        let defines_getters = facts.mentions(&["__defineGetter__"])
            || (facts.mentions(&["defineProperties", "defineProperty"]) && facts.mentions(&["get"]));
        facts.has_prototypes_or_getters |=
            defines_getters || facts.has_subclasses || facts.mentions(WAYS_TO_A_PROTOTYPE);
        facts
    }

    /// Whether any of these is a whole name or string of the source.
    pub fn mentions(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.words.contains(*word))
    }

    /// Whether the source could have made text with this in it.
    pub fn has_phrase(&self, phrase: &str) -> bool {
        self.words.iter().any(|word| word.contains(phrase))
    }

    pub fn first_read_of(&self, variable: &str) -> Option<u32> {
        self.read.get(variable).copied()
    }

    pub fn lines_with(&self, name: &str) -> impl Iterator<Item = u32> {
        self.lines.get(name).into_iter().flatten().copied()
    }

    pub fn passes_on(&self, variable: &str) -> bool {
        self.passed_on.contains(variable)
    }

    /// Whether the source could go over the keys of one of these variables.
    pub fn may_enumerate(&self, variables: &[&str]) -> bool {
        variables.iter().any(|name| self.enumerated.contains(*name))
    }
}

/// False only if a function with this source surely ignores what it is called with.
pub fn can_see_arguments(function: &str) -> bool {
    let mut interner = Interner::default();
    let text = format!("({function})");
    // `import.meta` parses only in a module.
    let parsed = Tree::parse_with(&text, false, &mut interner)
        .or_else(|_| Tree::parse_with(&text, true, &mut interner));
    let Ok(tree) = parsed else { return true };
    let first = match &tree {
        Tree::Script(script) => script.statements().first(),
        Tree::Module(module) => match module.items().items().first() {
            Some(ModuleItem::StatementListItem(item)) => Some(item),
            _ => None,
        },
    };
    let Some(StatementListItem::Statement(statement)) = first else { return true };
    let Statement::Expression(expression) = &**statement else { return true };
    let parameters = match expression.flatten() {
        Expression::ArrowFunction(function) => function.parameters(),
        Expression::AsyncArrowFunction(function) => function.parameters(),
        Expression::FunctionExpression(function) => function.parameters(),
        Expression::AsyncFunctionExpression(function) => function.parameters(),
        _ => return true,
    };
    !parameters.as_ref().is_empty() || Facts::of(&tree, &interner).mentions(&["arguments", "eval"])
}

struct Finder<'a> {
    interner: &'a Interner,
    words: FxHashSet<Sym>,
    facts: Facts,
}

impl Finder<'_> {
    fn text(&self, word: Sym) -> String {
        self.interner.resolve_expect(word).to_string()
    }

    fn imported(&mut self, specifier: Sym) -> &mut Imported {
        let specifier = self.text(specifier);
        self.facts.imports.entry(specifier).or_default()
    }

    fn import(&mut self, specifier: Sym, names: impl Iterator<Item = Sym>) {
        let names: Vec<_> = names.map(|name| self.text(name)).collect();
        self.imported(specifier).names.extend(names);
    }

    fn call(&mut self, callee: &Expression, arguments: &[Expression]) {
        for name in arguments.iter().filter_map(variable) {
            self.facts.passed_on.insert(self.text(name));
        }
        if lists_keys(callee, self.interner)
            && let Some(name) = arguments.first().and_then(variable)
        {
            self.facts.enumerated.insert(self.text(name));
        }
    }
}

/// Whether a callee is `Object.keys` or the like.
pub(super) fn lists_keys(callee: &Expression, interner: &Interner) -> bool {
    member(callee).is_some_and(|(object, name)| {
        variable(object).is_some_and(|object| is_among(object, &["Object"], interner))
            && is_among(name, &["entries", "keys", "values"], interner)
    })
}

impl<'ast> Visitor<'ast> for Finder<'_> {
    type BreakTy = ();

    fn visit_sym(&mut self, word: &'ast Sym) -> ControlFlow<()> {
        self.words.insert(*word);
        ControlFlow::Continue(())
    }

    fn visit_identifier(&mut self, name: &'ast Identifier) -> ControlFlow<()> {
        self.facts.lines.entry(self.text(name.sym())).or_default().insert(name.span().start().line_number());
        name.visit_with(self)
    }

    fn visit_expression(&mut self, expression: &'ast Expression) -> ControlFlow<()> {
        match expression {
            Expression::Identifier(name) => {
                self.facts.read.entry(self.text(name.sym())).or_insert(name.span().start().line_number());
            }
            Expression::Unary(unary) => self.facts.deletes |= unary.op() == UnaryOp::Delete,
            Expression::Call(call) => self.call(call.function(), call.args()),
            Expression::Optional(optional) => {
                for operation in optional.chain().iter().rev().skip(1) {
                    if let OptionalOperationKind::SimplePropertyAccess { field } = operation.kind() {
                        self.facts.takes_error_text_unseen |=
                            fixed_name(field).is_some_and(|name| is_among(name, ERROR_TEXT, self.interner));
                    }
                }
            }
            _ => {}
        }
        expression.visit_with(self)
    }

    fn visit_for_in_loop(&mut self, node: &'ast ForInLoop) -> ControlFlow<()> {
        if let Some(name) = variable(node.target()) {
            self.facts.enumerated.insert(self.text(name));
        }
        node.visit_with(self)
    }

    fn visit_object_pattern_element(&mut self, element: &'ast ObjectPatternElement) -> ControlFlow<()> {
        use ObjectPatternElement::{AssignmentPropertyAccess, Pattern, SingleName};
        if let SingleName { name, .. } | AssignmentPropertyAccess { name, .. } | Pattern { name, .. } =
            element
            && let PropertyName::Literal(key) = name
        {
            self.facts.takes_error_text_unseen |= is_among(key.sym(), ERROR_TEXT, self.interner);
        }
        element.visit_with(self)
    }

    fn visit_object_method_definition(&mut self, method: &'ast ObjectMethodDefinition) -> ControlFlow<()> {
        self.facts.has_prototypes_or_getters |= method.kind() == MethodDefinitionKind::Get;
        method.visit_with(self)
    }

    fn visit_class_element(&mut self, element: &'ast ClassElement) -> ControlFlow<()> {
        if let ClassElement::MethodDefinition(method) = element {
            self.facts.has_prototypes_or_getters |= method.kind() == MethodDefinitionKind::Get;
        }
        element.visit_with(self)
    }

    fn visit_private_name(&mut self, _: &'ast PrivateName) -> ControlFlow<()> {
        self.facts.has_private_members = true;
        ControlFlow::Continue(())
    }

    fn visit_class_declaration(&mut self, class: &'ast ClassDeclaration) -> ControlFlow<()> {
        self.facts.has_subclasses |= class.super_ref().is_some();
        class.visit_with(self)
    }

    fn visit_class_expression(&mut self, class: &'ast ClassExpression) -> ControlFlow<()> {
        self.facts.has_subclasses |= class.super_ref().is_some();
        class.visit_with(self)
    }

    fn visit_import_declaration(&mut self, import: &'ast ImportDeclaration) -> ControlFlow<()> {
        match import.kind() {
            ImportKind::Namespaced { .. } => self.imported(import.specifier().sym()).is_whole = true,
            ImportKind::Named { names } => {
                self.import(import.specifier().sym(), names.iter().map(|name| name.export_name()))
            }
            ImportKind::DefaultOrUnnamed => {}
        }
        import.visit_with(self)
    }

    fn visit_export_declaration(&mut self, export: &'ast ExportDeclaration) -> ControlFlow<()> {
        if let ExportDeclaration::ReExport { kind, specifier, .. } = export {
            match kind {
                ReExportKind::Namespaced { .. } => self.imported(specifier.sym()).is_whole = true,
                ReExportKind::Named { names } => {
                    self.import(specifier.sym(), names.iter().map(|name| name.private_name()))
                }
            }
        }
        export.visit_with(self)
    }
}
