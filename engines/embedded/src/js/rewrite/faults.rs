//! Plain ECMAScript that Boa compiles wrongly. It is put in other words, or else refused.
//!
//! - `this` in an arrow function inside another. A function keeps its `this` only if an arrow
//!   directly inside mentions it, so it is given such an arrow.
//! - `list.length = 0`, which from the second time at one place leaves the items where they are.
//! - `n * f(--n)`, which reads the left `n` last.

use std::ops::ControlFlow;

use boa_engine::{
    ast::{
        Expression, Spanned,
        expression::{
            Identifier,
            access::{PropertyAccess, PropertyAccessField},
            operator::{assign::AssignTarget, binary::BinaryOp, update::UpdateTarget},
        },
        function::{ClassElement, FormalParameterList, FunctionBody},
        operations::{ContainsSymbol, bound_names, contains, var_declared_names},
        pattern::{ObjectPattern, ObjectPatternElement},
        statement::With,
        visitor::{VisitWith, Visitor},
    },
    interner::{Interner, Sym},
};

use super::edit::{Anchor, Edits, Flow, HIDDEN_DOT, Refusal, bracket, line_of, outcome};
use crate::js::tree::Tree;

pub(super) fn find(tree: &Tree, interner: &Interner, has_proxies: bool) -> Result<Edits, Refusal> {
    let mut finder = Finder { length: interner.get("length"), has_proxies, line: 1, ..Finder::default() };
    outcome(tree.visit(&mut finder), finder.line)?;
    Ok(finder.edits)
}

#[derive(Default)]
struct Finder {
    edits: Edits,
    line: u32,
    has_proxies: bool,
    /// The word `length`, if the source has it.
    length: Option<Sym>,
    /// How many arrows lie between here and the nearest other function.
    arrows: usize,
    /// It stays set for the functions that follow, since a body is visited after its parameters.
    has_deep_this: bool,
    /// The variables that are the left operand of an expression around here, and are not yet copied.
    operands: Vec<Identifier>,
    /// Those of the function whose body is next, if any has a default.
    parameters: Vec<Sym>,
}

impl Finder {
    fn assigns_variable(&mut self, name: Sym) {
        for operand in self.operands.extract_if(.., |operand| operand.sym() == name) {
            let span = operand.span();
            self.edits.push((Anchor::At(span.start()), format!("({HIDDEN_DOT}0,")));
            self.edits.push((Anchor::At(span.end()), ")".to_owned()));
        }
    }

    fn assigns_property(&mut self, access: &PropertyAccess) {
        if let PropertyAccess::Simple(access) = access
            && let PropertyAccessField::Const(name) = access.field()
            && Some(name.sym()) == self.length
        {
            self.edits.extend(bracket(name.span(), false));
        }
    }

    fn body(&mut self, body: &FunctionBody, arrows: usize) -> Flow {
        let parameters = std::mem::take(&mut self.parameters);
        if !parameters.is_empty() && var_declared_names(body).iter().any(|name| parameters.contains(name)) {
            return ControlFlow::Break("a `var` named after a parameter, in a function with defaults");
        }
        let outer = (std::mem::replace(&mut self.arrows, arrows), std::mem::take(&mut self.operands));
        body.visit_with(self)?;
        (self.arrows, self.operands) = outer;
        ControlFlow::Continue(())
    }

    fn arrow(&mut self, parameters: &FormalParameterList, body: &FunctionBody) -> Flow {
        self.arrows += 1;
        self.visit_formal_parameter_list(parameters)?;
        self.arrows -= 1;
        self.body(body, self.arrows + 1)
    }
}

impl<'ast> Visitor<'ast> for Finder {
    type BreakTy = &'static str;

    fn visit_expression(&mut self, expression: &'ast Expression) -> Flow {
        self.line = line_of(expression);
        match expression {
            Expression::This(_) => self.has_deep_this |= self.arrows > 1,
            Expression::ArrowFunction(arrow) => return self.arrow(arrow.parameters(), arrow.body()),
            Expression::AsyncArrowFunction(arrow) => return self.arrow(arrow.parameters(), arrow.body()),
            Expression::Binary(binary) if !matches!(binary.op(), BinaryOp::Logical(_) | BinaryOp::Comma) => {
                if let Expression::Identifier(left) = binary.lhs() {
                    self.operands.push(*left);
                    self.visit_expression(binary.rhs())?;
                    self.operands.pop_if(|last| last.span() == left.span());
                    return ControlFlow::Continue(());
                }
            }
            Expression::Assign(assign) => match assign.lhs() {
                AssignTarget::Identifier(name) => self.assigns_variable(name.sym()),
                AssignTarget::Access(access) => self.assigns_property(access),
                AssignTarget::Pattern(_) => {
                    self.operands.clone().iter().for_each(|operand| self.assigns_variable(operand.sym()));
                }
            },
            Expression::Update(update) => match update.target() {
                UpdateTarget::Identifier(name) => self.assigns_variable(name.sym()),
                UpdateTarget::PropertyAccess(access) => self.assigns_property(access),
            },
            _ => {}
        }
        expression.visit_with(self)
    }

    fn visit_identifier(&mut self, name: &'ast Identifier) -> Flow {
        self.line = line_of(name);
        ControlFlow::Continue(())
    }

    fn visit_with(&mut self, statement: &'ast With) -> Flow {
        if self.has_proxies {
            // Boa asks the object twice for each name.
            self.line = line_of(statement.expression());
            return ControlFlow::Break("`with` in a file that uses `Proxy`");
        }
        statement.visit_with(self)
    }

    fn visit_formal_parameter_list(&mut self, parameters: &'ast FormalParameterList) -> Flow {
        parameters.visit_with(self)?;
        self.parameters = if parameters.has_expressions() { bound_names(parameters) } else { Vec::new() };
        ControlFlow::Continue(())
    }

    fn visit_function_body(&mut self, body: &'ast FunctionBody) -> Flow {
        let outer = self.has_deep_this;
        self.body(body, 0)?;
        if std::mem::replace(&mut self.has_deep_this, outer) && !body.statements().is_empty() {
            self.edits.push((Anchor::BeforeLast("}", body.span().end()), format!(";{HIDDEN_DOT}()=>this")));
        }
        ControlFlow::Continue(())
    }

    fn visit_class_element(&mut self, element: &'ast ClassElement) -> Flow {
        let value = match element {
            ClassElement::FieldDefinition(field) | ClassElement::StaticFieldDefinition(field) => {
                field.initializer()
            }
            ClassElement::PrivateFieldDefinition(field)
            | ClassElement::PrivateStaticFieldDefinition(field) => field.initializer(),
            _ => None,
        };
        if let Some(value) = value.filter(|value| contains(*value, ContainsSymbol::Super)) {
            self.line = line_of(value);
            return ControlFlow::Break("`super` in a class field");
        }
        element.visit_with(self)
    }

    fn visit_object_pattern(&mut self, pattern: &'ast ObjectPattern) -> Flow {
        let is_nested = |element| matches!(element, &ObjectPatternElement::Pattern { .. });
        if pattern.has_rest() && pattern.bindings().iter().any(is_nested) {
            self.line = line_of(pattern);
            // The rest would include the member that the inner pattern took.
            return ControlFlow::Break("`...rest` in an object pattern that has another pattern inside");
        }
        pattern.visit_with(self)
    }
}
