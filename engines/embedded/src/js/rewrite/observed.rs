//! The calls by which an observed run learns what each command uses. `observer` has what they do.
//!
//! In a [simple](super::simple) function, a call comes before each use of an outer variable, each
//! operand and each callee, and before any other kind of expression. Other code is left as it is,
//! and all the variables that it names are taken to be used whenever it may have run.

use std::{collections::BTreeSet, ops::ControlFlow};

use boa_engine::{
    ast::{
        Declaration, Expression, Statement, StatementList, StatementListItem,
        declaration::{ExportDeclaration, VarDeclaration},
        expression::{
            Call,
            literal::PropertyDefinition,
            operator::{
                Assign, Binary,
                assign::{AssignOp, AssignTarget},
                binary::{BinaryOp, RelationalOp},
                unary::UnaryOp,
                update::UpdateTarget,
            },
        },
        function::{
            ArrowFunction, ClassElement, FormalParameterList, FunctionBody, FunctionDeclaration,
            FunctionExpression,
        },
        operations::{bound_names, lexically_declared_names},
        property::PropertyName,
        statement::iteration::IterableLoopInitializer,
        visitor::{VisitWith, Visitor},
    },
    interner::{Interner, Sym},
};

use super::{
    edit::{Anchor, Edits, Extent, HIDDEN_GLOBAL},
    simple::{is_class, is_simple},
    variables::Variables,
};
use crate::js::tree::{Tree, is_among, variable};

/// The edits, and the variables that the source uses with no call to show it. `None` if it can reach
/// a variable without naming it: by `eval`, `with`, `arguments` or an export.
pub(super) fn find(tree: &Tree, interner: &Interner) -> Option<(Edits, Variables)> {
    let mut finder = Finder {
        interner,
        edits: Edits::new(),
        unobserved: Variables::default(),
        announced: None,
        own_names: Vec::new(),
        is_in_statement: false,
    };
    tree.visit(&mut finder).is_continue().then_some((finder.edits, finder.unobserved))
}

/// How many expression statements a source has. The edits must not change that, as they would by
/// joining one to the statement before it, if only a line break parts the two.
pub(super) fn count_statements(tree: &Tree) -> usize {
    struct Counter(usize);
    impl<'ast> Visitor<'ast> for Counter {
        type BreakTy = ();

        fn visit_statement(&mut self, statement: &'ast Statement) -> Flow {
            self.0 += usize::from(matches!(statement, Statement::Expression(_)));
            statement.visit_with(self)
        }
    }
    let mut counter = Counter(0);
    let _ = tree.visit(&mut counter);
    counter.0
}

/// It breaks at what cannot be observed.
type Flow = ControlFlow<()>;

/// What becomes of an expression's value.
#[derive(Clone, Copy)]
enum Value {
    Dropped,
    Returned,
    Used,
}

struct Finder<'a> {
    interner: &'a Interner,
    edits: Edits,
    unobserved: Variables,
    /// Those of the expression being visited, if a call before it will announce them.
    announced: Option<Variables>,
    /// The variables that belong to one call of the simple function being visited. No other command
    /// can have used them before that call is over.
    own_names: Vec<Sym>,
    is_in_statement: bool,
}

impl Finder<'_> {
    fn variables(&mut self) -> &mut Variables {
        self.announced.as_mut().unwrap_or(&mut self.unobserved)
    }

    /// Visits code that may run in a later command than the expression around it.
    fn deferred(&mut self, visit: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = (self.announced.take(), std::mem::take(&mut self.is_in_statement));
        visit(self)?;
        (self.announced, self.is_in_statement) = outer;
        Flow::Continue(())
    }

    /// Passes an expression through `hook`. `visit` goes on inside it.
    fn wrap(&mut self, expression: &Expression, hook: &str, visit: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let extent = Extent::of(expression);
        self.edits.push((Anchor::At(extent.start), format!(" {HIDDEN_GLOBAL}.{hook}((")));
        visit(self)?;
        self.edits.push((extent.end(), "))".to_owned()));
        Flow::Continue(())
    }

    fn function(&mut self, parameters: &FormalParameterList, body: &FunctionBody) -> Flow {
        if !is_simple(parameters, body) {
            self.visit_formal_parameter_list(parameters)?;
            return self.visit_function_body(body);
        }
        let names = [bound_names(parameters), lexically_declared_names(body)].concat();
        let outer = std::mem::replace(&mut self.own_names, names);
        self.deferred(|this| this.statements(body.statement_list()))?;
        self.own_names = outer;
        Flow::Continue(())
    }

    fn statements(&mut self, statements: &StatementList) -> Flow {
        statements.iter().try_for_each(|item| match item {
            StatementListItem::Statement(statement) => self.statement(statement),
            StatementListItem::Declaration(declaration) => {
                let Declaration::Lexical(declaration) = &**declaration else { return Flow::Break(()) };
                let mut values = declaration.variable_list().as_ref().iter().filter_map(|it| it.init());
                values.try_for_each(|value| self.expression(value, Value::Used))
            }
        })
    }

    fn statement(&mut self, statement: &Statement) -> Flow {
        match statement {
            Statement::Empty => Flow::Continue(()),
            Statement::Expression(expression) => self.expression(expression, Value::Dropped),
            Statement::Return(exit) => {
                exit.target().into_iter().try_for_each(|it| self.expression(it, Value::Returned))
            }
            Statement::Block(block) => self.statements(block.statement_list()),
            Statement::If(choice) => {
                self.expression(choice.cond(), Value::Used)?;
                self.statement(choice.body())?;
                choice.else_node().into_iter().try_for_each(|other| self.statement(other))
            }
            _ => Flow::Break(()),
        }
    }

    fn expression(&mut self, expression: &Expression, value: Value) -> Flow {
        match expression {
            // To make a function reads and changes nothing.
            Expression::Literal(_)
            | Expression::FunctionExpression(_)
            | Expression::ArrowFunction(_)
            | Expression::AsyncArrowFunction(_)
            | Expression::AsyncFunctionExpression(_)
            | Expression::GeneratorExpression(_)
            | Expression::AsyncGeneratorExpression(_) => self.visit_expression(expression),
            Expression::Parenthesized(inner) => self.expression(inner.expression(), value),
            Expression::Identifier(name) => self.read(expression, name.sym()),
            Expression::Conditional(choice) => {
                self.expression(choice.condition(), Value::Used)?;
                self.expression(choice.if_true(), value)?;
                self.expression(choice.if_false(), value)
            }
            Expression::Unary(unary) => match unary.op() {
                UnaryOp::Void => self.expression(unary.target(), Value::Dropped),
                UnaryOp::Not => self.expression(unary.target(), Value::Used),
                UnaryOp::Minus | UnaryOp::Plus | UnaryOp::Tilde => self.operand(unary.target()),
                UnaryOp::TypeOf | UnaryOp::Delete => self.other(expression),
            },
            Expression::Binary(binary) => self.binary(expression, binary, value),
            Expression::Update(update) => match update.target() {
                UpdateTarget::Identifier(name) => {
                    self.assignment(expression, name.sym(), |_| Flow::Continue(()))
                }
                UpdateTarget::PropertyAccess(_) => self.other(expression),
            },
            Expression::Assign(assign) => self.assign(expression, assign),
            Expression::Call(call) => self.call(expression, call, value),
            _ => self.other(expression),
        }
    }

    fn text(&self, name: Sym) -> String {
        self.interner.resolve_expect(name).to_string()
    }

    fn read(&mut self, expression: &Expression, name: Sym) -> Flow {
        self.check_name(name)?;
        if self.own_names.contains(&name) {
            return Flow::Continue(());
        }
        self.wrap(expression, &format!("reads(\"{}\")", self.text(name)), |_| Flow::Continue(()))
    }

    /// An operator would call the methods of an object, so the run has to see that it is given none.
    fn operand(&mut self, operand: &Expression) -> Flow {
        match operand.flatten() {
            Expression::Literal(_) => Flow::Continue(()),
            _ => self.wrap(operand, "operand", |this| this.expression(operand, Value::Used)),
        }
    }

    fn binary(&mut self, expression: &Expression, binary: &Binary, value: Value) -> Flow {
        let values = match binary.op() {
            BinaryOp::Relational(RelationalOp::In | RelationalOp::InstanceOf) => {
                return self.other(expression);
            }
            BinaryOp::Comma => (Value::Dropped, value),
            BinaryOp::Logical(_) => (Value::Used, value),
            BinaryOp::Relational(RelationalOp::StrictEqual | RelationalOp::StrictNotEqual) => {
                (Value::Used, Value::Used)
            }
            BinaryOp::Arithmetic(_) | BinaryOp::Bitwise(_) | BinaryOp::Relational(_) => {
                self.operand(binary.lhs())?;
                return self.operand(binary.rhs());
            }
        };
        self.expression(binary.lhs(), values.0)?;
        self.expression(binary.rhs(), values.1)
    }

    fn assign(&mut self, expression: &Expression, assign: &Assign) -> Flow {
        let AssignTarget::Identifier(name) = assign.lhs() else { return self.other(expression) };
        match assign.op() {
            _ if is_class(assign.rhs()) => self.other(expression),
            AssignOp::Assign | AssignOp::BoolAnd | AssignOp::BoolOr | AssignOp::Coalesce => {
                self.assignment(expression, name.sym(), |this| this.expression(assign.rhs(), Value::Used))
            }
            _ => self.assignment(expression, name.sym(), |this| this.operand(assign.rhs())),
        }
    }

    /// The hook is given a way to read the old value, which may be an operand.
    fn assignment(
        &mut self,
        expression: &Expression,
        name: Sym,
        visit: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        self.check_name(name)?;
        let text = self.text(name);
        let hook = match self.own_names.contains(&name) {
            true => format!("assignsOwn(() => {text})"),
            false => format!("assigns(() => {text}, \"{text}\")"),
        };
        self.wrap(expression, &hook, visit)
    }

    fn call(&mut self, expression: &Expression, call: &Call, value: Value) -> Flow {
        let has_spread = call.args().iter().any(|argument| matches!(argument, Expression::Spread(_)));
        if variable(call.function()).is_none() || has_spread {
            return self.other(expression);
        }
        let hook = match value {
            Value::Dropped => "calleeOfDropped",
            Value::Returned => "calleeOfReturned",
            Value::Used => "callee",
        };
        self.wrap(call.function(), hook, |this| this.expression(call.function(), Value::Used))?;
        call.args().iter().try_for_each(|argument| self.expression(argument, Value::Used))
    }

    /// An expression that may do anything, though to no variables but those that it names.
    fn other(&mut self, expression: &Expression) -> Flow {
        let extent = Extent::of(expression);
        let opening = self.edits.len();
        self.announced = Some(Variables::default());
        self.visit_expression(expression)?;
        let Variables { read, assigned } = self.announced.take().unwrap_or_default();
        let own_names: BTreeSet<_> = self.own_names.iter().map(|&name| self.text(name)).collect();
        let [read, assigned] =
            [read, assigned].map(|names| names.difference(&own_names).cloned().collect::<Vec<_>>().join(" "));
        let hook = format!(" {HIDDEN_GLOBAL}.uses(\"{read}\", \"{assigned}\")((");
        self.edits.insert(opening, (Anchor::At(extent.start), hook));
        self.edits.push((extent.end(), "))".to_owned()));
        Flow::Continue(())
    }

    fn check_name(&self, name: Sym) -> Flow {
        if is_among(name, &["arguments", "eval"], self.interner) {
            Flow::Break(())
        } else {
            Flow::Continue(())
        }
    }
}

/// The code that is not simple, and the inside of [other](Finder::other) expressions.
impl<'ast> Visitor<'ast> for Finder<'_> {
    type BreakTy = ();

    fn visit_expression(&mut self, expression: &'ast Expression) -> Flow {
        if let Expression::Identifier(name) = expression {
            self.check_name(name.sym())?;
        }
        let interner = self.interner;
        self.variables().add(expression, interner);
        expression.visit_with(self)
    }

    fn visit_property_definition(&mut self, property: &'ast PropertyDefinition) -> Flow {
        if let PropertyDefinition::IdentifierReference(name) = property {
            self.check_name(name.sym())?;
            let interner = self.interner;
            self.variables().read(name.sym(), interner);
        }
        property.visit_with(self)
    }

    fn visit_statement(&mut self, statement: &'ast Statement) -> Flow {
        match statement {
            Statement::With(_) => return Flow::Break(()),
            // It matters wherever it happens that the id of a timer is dropped. The run checks the callee.
            Statement::Expression(Expression::Call(call))
                if variable(call.function())
                    .is_some_and(|name| is_among(name, &["setTimeout"], self.interner)) =>
            {
                self.wrap(call.function(), "calleeOfDropped", |_| Flow::Continue(()))?;
            }
            _ => {}
        }
        let was_in_statement = std::mem::replace(&mut self.is_in_statement, true);
        statement.visit_with(self)?;
        self.is_in_statement = was_in_statement;
        Flow::Continue(())
    }

    /// Unlike `let`, a `var` can be read before it is given its value, and given one again.
    fn visit_var_declaration(&mut self, declaration: &'ast VarDeclaration) -> Flow {
        for variable in declaration.0.as_ref() {
            self.unobserved.assign_all_in(variable.binding(), self.interner);
        }
        declaration.visit_with(self)
    }

    fn visit_iterable_loop_initializer(&mut self, target: &'ast IterableLoopInitializer) -> Flow {
        if !matches!(target, IterableLoopInitializer::Let(_) | IterableLoopInitializer::Const(_)) {
            self.unobserved.assign_all_in(target, self.interner);
        }
        target.visit_with(self)
    }

    fn visit_function_declaration(&mut self, function: &'ast FunctionDeclaration) -> Flow {
        // In a block, it assigns a variable of the function around it.
        if self.is_in_statement {
            self.unobserved.assign(function.name().sym(), self.interner);
        }
        self.function(function.parameters(), function.body())
    }

    fn visit_function_expression(&mut self, function: &'ast FunctionExpression) -> Flow {
        self.function(function.parameters(), function.body())
    }

    fn visit_arrow_function(&mut self, function: &'ast ArrowFunction) -> Flow {
        self.function(function.parameters(), function.body())
    }

    fn visit_function_body(&mut self, body: &'ast FunctionBody) -> Flow {
        self.deferred(|this| body.visit_with(this))
    }

    fn visit_formal_parameter_list(&mut self, parameters: &'ast FormalParameterList) -> Flow {
        self.deferred(|this| parameters.visit_with(this))
    }

    fn visit_class_element(&mut self, element: &'ast ClassElement) -> Flow {
        self.deferred(|this| element.visit_with(this))
    }

    /// Methods are not observed, and the source of one with this name reads as that of a function.
    fn visit_property_name(&mut self, name: &'ast PropertyName) -> Flow {
        match name {
            PropertyName::Literal(name) if is_among(name.sym(), &["function"], self.interner) => {
                Flow::Break(())
            }
            _ => name.visit_with(self),
        }
    }

    fn visit_export_declaration(&mut self, _: &'ast ExportDeclaration) -> Flow {
        Flow::Break(())
    }
}
