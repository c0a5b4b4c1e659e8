//! Plain ECMAScript that Boa compiles wrongly. It is put in other words, or else refused.
//!
//! - `this` in an arrow function inside another. A function keeps its `this` only if an arrow
//!   directly inside mentions it, so it is given such an arrow.
//! - `list.length = 0`, which from the second time at one place leaves the items where they are.
//! - `n * f(--n)`, which reads the left `n` last.
//! - The ways out of a block that [`exits`] lists.

use std::{
    borrow::Cow,
    cell::RefCell,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    ops::ControlFlow,
};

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
        visitor::{VisitWith, Visitor},
    },
    interner::{Interner, Sym},
};
use rustc_hash::FxHashSet;

use super::{
    HIDDEN_DOT,
    edit::{Place, bracket, edit},
    exits,
};
use crate::js::source::Tree;

thread_local! {
    /// Hashes of the sources that need nothing, since a module is compiled again for every run.
    static FAULTLESS: RefCell<FxHashSet<u64>> = RefCell::default();
}

/// A quick test that spares most small sources a second parse.
fn may_have_faults(text: &str) -> bool {
    let is_name = |it: char| it.is_alphanumeric() || matches!(it, '_' | '$');
    // A name before an operator, and again before the next semicolon.
    let repeats_operand = |(at, _): (usize, &str)| {
        let name = text[..at].trim_end().rsplit(|it| !is_name(it)).next().unwrap_or_default();
        let rest = text[at..].split(';').next().unwrap_or_default();
        name.starts_with(|first: char| !first.is_ascii_digit()) && rest.contains(name)
    };
    let operators = ['+', '-', '*', '/', '%', '<', '>', '&', '|', '^', '!'];
    ["this", "length", "super", "var", "...", " in "].iter().any(|word| text.contains(word))
        || text.contains("yield") && text.contains("of")
        || text.contains("break ")
        || text.split("finally").skip(1).any(|rest| rest.trim_start().starts_with(['{', '/']))
        || text.match_indices(operators).chain(text.match_indices("==")).any(repeats_operand)
}

pub(super) fn avoid(text: &str, is_module: bool) -> Result<Cow<'_, str>, &'static str> {
    if !may_have_faults(text) {
        return Ok(text.into());
    }
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(text);
    if FAULTLESS.with_borrow(|known| known.contains(&hash)) {
        return Ok(text.into());
    }
    let (mut finder, mut interner) = (Finder::default(), Interner::default());
    if let Ok(tree) = Tree::parse_with(text, is_module, &mut interner) {
        finder.length = interner.get("length");
        tree.visit(&mut finder).break_value().map_or(Ok(()), Err)?;
        finder.edits.extend(exits::find(&tree, text, is_module)?);
    }
    if finder.edits.is_empty() {
        FAULTLESS.with_borrow_mut(|known| known.insert(hash));
        return Ok(text.into());
    }
    edit(text, is_module, finder.edits)
        .map(Cow::Owned)
        .ok_or("an unusual form of `try`, `yield` or an assignment")
}

type Refusal = ControlFlow<&'static str>;

#[derive(Default)]
struct Finder {
    edits: Vec<(Place, String)>,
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
            self.edits.push((Place::At(span.start()), format!("({HIDDEN_DOT}0,")));
            self.edits.push((Place::At(span.end()), ")".to_owned()));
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

    fn body(&mut self, body: &FunctionBody, arrows: usize) -> Refusal {
        let parameters = std::mem::take(&mut self.parameters);
        if !parameters.is_empty() && var_declared_names(body).iter().any(|name| parameters.contains(name)) {
            return ControlFlow::Break("a `var` named after a parameter, in a function with defaults");
        }
        let outer = (std::mem::replace(&mut self.arrows, arrows), std::mem::take(&mut self.operands));
        body.visit_with(self)?;
        (self.arrows, self.operands) = outer;
        ControlFlow::Continue(())
    }

    fn arrow(&mut self, parameters: &FormalParameterList, body: &FunctionBody) -> Refusal {
        self.arrows += 1;
        self.visit_formal_parameter_list(parameters)?;
        self.arrows -= 1;
        self.body(body, self.arrows + 1)
    }
}

impl<'ast> Visitor<'ast> for Finder {
    type BreakTy = &'static str;

    fn visit_expression(&mut self, expression: &'ast Expression) -> Refusal {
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

    fn visit_formal_parameter_list(&mut self, parameters: &'ast FormalParameterList) -> Refusal {
        parameters.visit_with(self)?;
        self.parameters = if parameters.has_expressions() { bound_names(parameters) } else { Vec::new() };
        ControlFlow::Continue(())
    }

    fn visit_function_body(&mut self, body: &'ast FunctionBody) -> Refusal {
        let outer = self.has_deep_this;
        self.body(body, 0)?;
        if std::mem::replace(&mut self.has_deep_this, outer) && !body.statements().is_empty() {
            self.edits.push((Place::BeforeLast("}", body.span().end()), format!(";{HIDDEN_DOT}()=>this")));
        }
        ControlFlow::Continue(())
    }

    fn visit_class_element(&mut self, element: &'ast ClassElement) -> Refusal {
        let value = match element {
            ClassElement::FieldDefinition(field) | ClassElement::StaticFieldDefinition(field) => {
                field.initializer()
            }
            ClassElement::PrivateFieldDefinition(field)
            | ClassElement::PrivateStaticFieldDefinition(field) => field.initializer(),
            _ => None,
        };
        if value.is_some_and(|value| contains(value, ContainsSymbol::Super)) {
            return ControlFlow::Break("`super` in a class field");
        }
        element.visit_with(self)
    }

    fn visit_object_pattern(&mut self, pattern: &'ast ObjectPattern) -> Refusal {
        let is_nested = |element| matches!(element, &ObjectPatternElement::Pattern { .. });
        if pattern.has_rest() && pattern.bindings().iter().any(is_nested) {
            // The rest would include the member that the inner pattern took.
            return ControlFlow::Break("`...rest` in an object pattern that has another pattern inside");
        }
        pattern.visit_with(self)
    }
}
