//! The names that an ES module can import from CommonJS.
//!
//! Node finds them by scanning the source for a few forms. Only the plainest of those are known
//! here, and any other use of `exports` leaves the list open, so that nothing rests on it.

use std::ops::ControlFlow;

use boa_engine::{
    ast::{
        Expression, Position, Spanned, Statement, StatementListItem,
        expression::{
            Call,
            literal::{LiteralKind, ObjectLiteral, PropertyDefinition},
            operator::{
                assign::{AssignOp, AssignTarget},
                binary::{BinaryOp, RelationalOp},
                unary::UnaryOp,
            },
        },
        function::FunctionBody,
        property::{MethodDefinitionKind, PropertyName},
        visitor::{VisitWith, Visitor},
    },
    interner::{Interner, Sym},
};
use indexmap::IndexSet;

use crate::js::tree::{Tree, is_among, member, member_of_access, variable};

#[derive(Default)]
pub(super) struct Exports {
    /// Those that Node surely finds.
    pub names: Vec<String>,
    /// Whether it surely finds no others.
    pub is_complete: bool,
}

impl Exports {
    pub fn of(script: &str) -> Exports {
        let mut interner = Interner::default();
        let Ok(tree) = Tree::parse_with(script, false, &mut interner) else { return Exports::default() };
        let lines = script.lines().collect();
        let mut finder = Finder {
            interner: &interner,
            lines,
            found: IndexSet::new(),
            doubtful: Vec::new(),
            is_complete: true,
        };
        let _ = tree.visit(&mut finder);
        let sure = finder.found.iter().filter(|name| !finder.doubtful.contains(name));
        let names =
            sure.map(|name| interner.resolve_expect(*name).to_string()).filter(|name| name != "default");
        Exports { names: names.collect(), is_complete: finder.is_complete }
    }
}

struct Finder<'a> {
    interner: &'a Interner,
    lines: Vec<&'a str>,
    found: IndexSet<Sym>,
    /// Node drops a name that is also defined with a getter that it does not trust.
    doubtful: Vec<Sym>,
    is_complete: bool,
}

impl Finder<'_> {
    fn is_variable(&self, expression: &Expression, name: &str) -> bool {
        variable(expression).is_some_and(|found| is_among(found, &[name], self.interner))
    }

    fn is_member(&self, found: Option<(&Expression, Sym)>, object: &str, name: &str) -> bool {
        found.is_some_and(|(holder, key)| {
            self.is_variable(holder, object) && is_among(key, &[name], self.interner)
        })
    }

    fn is_exports(&self, expression: &Expression) -> bool {
        self.is_variable(expression, "exports") || self.is_member(member(expression), "module", "exports")
    }

    /// The `name` of `exports.name`.
    fn exported(&self, found: Option<(&Expression, Sym)>) -> Option<Sym> {
        found.filter(|(object, _)| self.is_exports(object)).map(|(_, name)| name)
    }

    /// `module.exports = value`
    fn replaces_exports(&mut self, value: &Expression) {
        match value {
            Expression::ObjectLiteral(literal) => self.is_complete &= self.reads_whole(literal),
            Expression::ArrayLiteral(_)
            | Expression::ArrowFunction(_)
            | Expression::AsyncArrowFunction(_)
            | Expression::AsyncFunctionExpression(_)
            | Expression::ClassExpression(_)
            | Expression::FunctionExpression(_)
            | Expression::Identifier(_)
            | Expression::Literal(_)
            | Expression::New(_) => {}
            _ => self.is_complete = false,
        }
    }

    /// Node reads `{ a, b: c }` as far as each value is a name that a comma follows at once.
    fn reads_whole(&mut self, literal: &ObjectLiteral) -> bool {
        let mut is_stopped = false;
        for property in literal.properties() {
            match property {
                _ if is_stopped => return false,
                PropertyDefinition::IdentifierReference(name) => drop(self.found.insert(name.sym())),
                PropertyDefinition::Property(PropertyName::Literal(key), Expression::Identifier(value))
                    if self.character_at(key.span().start()).is_some_and(char::is_alphabetic) =>
                {
                    self.found.insert(key.sym());
                    is_stopped = self.character_at(value.span().end()) != Some(',');
                }
                PropertyDefinition::MethodDefinition(method) => {
                    if let PropertyName::Literal(key) = method.name()
                        && method.kind() == MethodDefinitionKind::Ordinary
                        && self.character_at(key.span().start()).is_some_and(char::is_alphabetic)
                    {
                        self.found.insert(key.sym());
                    }
                    return false;
                }
                _ => return false,
            }
        }
        true
    }

    fn character_at(&self, at: Position) -> Option<char> {
        self.lines.get(at.line_number() as usize - 1)?.chars().nth(at.column_number() as usize - 1)
    }

    /// The name and the descriptor of `Object.defineProperty(exports, "name", descriptor)`.
    fn definition<'ast>(&self, call: &'ast Call) -> Option<(Sym, &'ast Expression)> {
        let [object, Expression::Literal(name), descriptor] = call.args() else { return None };
        let defines =
            self.is_member(member(call.function()), "Object", "defineProperty") && self.is_exports(object);
        Some((name.as_string().filter(|_| defines)?, descriptor))
    }

    /// `{ value }` or `{ get: function () { return a.b } }`, perhaps after `enumerable: true`.
    fn is_trusted(&self, descriptor: &Expression) -> bool {
        let Expression::ObjectLiteral(literal) = descriptor else { return false };
        let is = |key: &PropertyName, name| matches!(key, PropertyName::Literal(key) if is_among(key.sym(), &[name], self.interner));
        let rest = match literal.properties() {
            [PropertyDefinition::Property(key, Expression::Literal(value)), rest @ ..]
                if is(key, "enumerable") && *value.kind() == LiteralKind::Bool(true) =>
            {
                rest
            }
            all => all,
        };
        match rest {
            [PropertyDefinition::Property(key, _), ..] if is(key, "value") => true,
            [PropertyDefinition::Property(key, Expression::FunctionExpression(getter))] => {
                is(key, "get") && only_returns_a_name(getter.body())
            }
            _ => false,
        }
    }
}

fn only_returns_a_name(body: &FunctionBody) -> bool {
    let [StatementListItem::Statement(statement)] = body.statements() else { return false };
    let Statement::Return(jump) = &**statement else { return false };
    jump.target().is_some_and(|value| {
        matches!(member(value).map_or(value, |(object, _)| object), Expression::Identifier(_))
    })
}

impl<'ast> Visitor<'ast> for Finder<'_> {
    type BreakTy = ();

    fn visit_expression(&mut self, expression: &'ast Expression) -> ControlFlow<()> {
        match expression {
            Expression::Assign(assign) if assign.op() == AssignOp::Assign => {
                if let AssignTarget::Access(access) = assign.lhs() {
                    if let Some(name) = self.exported(member_of_access(access)) {
                        self.found.insert(name);
                        return self.visit_expression(assign.rhs());
                    }
                    if self.is_member(member_of_access(access), "module", "exports") {
                        self.replaces_exports(assign.rhs());
                    }
                }
            }
            Expression::Call(call) => {
                if let Some((name, descriptor)) = self.definition(call) {
                    self.found.insert(name);
                    if !self.is_trusted(descriptor) {
                        self.doubtful.push(name);
                        self.is_complete = false;
                    }
                    return self.visit_expression(descriptor);
                }
                // An old TypeScript's `__export(require(…))` names no `exports`.
                self.is_complete &= !self.is_variable(call.function(), "__export");
            }
            // Node takes the first `=` of a comparison for an assignment.
            Expression::Binary(binary)
                if matches!(
                    binary.op(),
                    BinaryOp::Relational(RelationalOp::Equal | RelationalOp::StrictEqual)
                ) =>
            {
                self.is_complete &= self.exported(member(binary.lhs())).is_none();
            }
            Expression::Unary(unary) if unary.op() == UnaryOp::TypeOf && self.is_exports(unary.target()) => {
                return ControlFlow::Continue(());
            }
            _ if self.exported(member(expression)).is_some() => return ControlFlow::Continue(()),
            _ => self.is_complete &= !self.is_exports(expression),
        }
        expression.visit_with(self)
    }
}
