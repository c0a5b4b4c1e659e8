//! Uses of variables that Boa gets wrong. All are refused.
//!
//! - It lets a `let` be assigned before its declaration, and read after a `switch` has skipped that.
//! - It ignores an assignment to a function expression's own name, which is an error in strict code.
//! - It accepts a name that is declared twice in a function's body.
//! - It does not see that the computed name of a class's method captures a variable.

use std::ops::ControlFlow;

use boa_engine::{
    ast::{
        Declaration, Expression, Statement, StatementList, StatementListItem,
        declaration::{Binding, Variable},
        expression::{
            Identifier,
            operator::{assign::AssignTarget, update::UpdateTarget},
        },
        function::{ClassElement, ClassElementName, FormalParameterList, FunctionBody},
        operations::{bound_names, lexically_declared_names, var_declared_names},
        property::PropertyName,
        statement::{Catch, Switch, iteration::IterableLoopInitializer},
        visitor::{VisitWith, Visitor},
    },
    interner::{Interner, Sym},
};
use rustc_hash::FxHashMap;

use super::edit::{Flow, Refusal, line_of, outcome};
use crate::js::tree::{Tree, is_among, variable};

pub(super) fn check(tree: &Tree, interner: &Interner) -> Result<(), Refusal> {
    let mut finder = Finder {
        interner,
        scopes: Vec::new(),
        depth: 0,
        parameters: Vec::new(),
        in_method_name: false,
        line: 1,
    };
    outcome(finder.in_scope([], State::Ready, |finder| tree.visit(finder)), finder.line)
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Ready,
    /// Its declaration is still to come.
    Undeclared,
    /// It is declared in an earlier `case`.
    Skippable,
    /// It is the name of a function expression around here.
    OwnName,
}

struct Declared {
    state: State,
    /// Whether Boa knows that an inner function uses it.
    is_captured: bool,
    /// A line where an inner function has it in the name of a method.
    names_method_at: Option<u32>,
}

struct Scope {
    /// How many functions are around it.
    depth: usize,
    variables: FxHashMap<Sym, Declared>,
}

struct Finder<'a> {
    interner: &'a Interner,
    scopes: Vec<Scope>,
    depth: usize,
    /// Those of the function whose body is next.
    parameters: Vec<Sym>,
    in_method_name: bool,
    line: u32,
}

impl Finder<'_> {
    fn in_scope(
        &mut self,
        names: impl IntoIterator<Item = Sym>,
        state: State,
        visit: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        self.scopes.push(Scope { depth: self.depth, variables: FxHashMap::default() });
        self.declare(names, state);
        visit(self)?;
        let ended = self.scopes.pop().into_iter().flat_map(|scope| scope.variables.into_values());
        let missed = ended.filter(|it| !it.is_captured).filter_map(|it| it.names_method_at).min();
        // Boa keeps all of the outermost scope's variables.
        if let Some(line) = missed.filter(|_| self.depth > 0) {
            self.line = line;
            return ControlFlow::Break(
                "a variable of an outer function, in the computed name of a class's method",
            );
        }
        ControlFlow::Continue(())
    }

    fn declare(&mut self, names: impl IntoIterator<Item = Sym>, state: State) {
        let Some(scope) = self.scopes.last_mut() else { return };
        for name in names {
            let new = Declared { state, is_captured: false, names_method_at: None };
            scope.variables.entry(name).or_insert(new).state = state;
        }
    }

    fn declare_all_of(&mut self, statements: &StatementList) {
        for declaration in declarations(statements) {
            let state =
                if matches!(declaration, Declaration::Lexical(_)) { State::Undeclared } else { State::Ready };
            self.declare(bound_names(declaration), state);
        }
    }

    /// A variable's declaration, and whether that is in the function being visited.
    fn resolve(&mut self, name: Sym) -> Option<(&mut Declared, bool)> {
        let depth = self.depth;
        self.scopes
            .iter_mut()
            .rev()
            .find_map(|scope| Some((scope.variables.get_mut(&name)?, scope.depth == depth)))
    }

    fn read(&mut self, name: Sym) -> Flow {
        let (in_method_name, line) = (self.in_method_name, self.line);
        match self.resolve(name) {
            Some((declared, true)) if declared.state == State::Skippable => {
                return ControlFlow::Break("using a variable that an earlier `case` declares");
            }
            Some((declared, false)) if in_method_name => declared.names_method_at = Some(line),
            Some((declared, false)) => declared.is_captured = true,
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn write(&mut self, name: Sym) -> Flow {
        match self.resolve(name).map(|(declared, is_local)| (declared.state, is_local)) {
            Some((State::Undeclared, true)) => {
                ControlFlow::Break("assigning a variable before its declaration")
            }
            Some((State::OwnName, _)) => ControlFlow::Break("assigning a function expression's own name"),
            _ => self.read(name),
        }
    }

    fn is_in_named_function(&self) -> bool {
        let is_own_name = |scope: &Scope| {
            scope.variables.len() == 1 && scope.variables.values().any(|it| it.state == State::OwnName)
        };
        self.scopes.iter().any(is_own_name)
    }
}

fn declarations(statements: &StatementList) -> impl Iterator<Item = &Declaration> {
    statements.iter().filter_map(|item| match item {
        StatementListItem::Declaration(declaration) => Some(&**declaration),
        StatementListItem::Statement(_) => None,
    })
}

fn declares_twice(body: &FunctionBody) -> bool {
    let mut seen = var_declared_names(body);
    lexically_declared_names(body).into_iter().any(|name| !seen.insert(name))
}

/// The name that a function expression has inside itself.
fn own_name(expression: &Expression) -> Option<Identifier> {
    match expression {
        Expression::FunctionExpression(it) if it.has_binding_identifier() => it.name(),
        Expression::GeneratorExpression(it) if it.has_binding_identifier() => it.name(),
        Expression::AsyncFunctionExpression(it) if it.has_binding_identifier() => it.name(),
        Expression::AsyncGeneratorExpression(it) if it.has_binding_identifier() => it.name(),
        _ => None,
    }
}

impl<'ast> Visitor<'ast> for Finder<'_> {
    type BreakTy = &'static str;

    fn visit_expression(&mut self, expression: &'ast Expression) -> Flow {
        self.line = line_of(expression);
        if let Some(name) = own_name(expression) {
            return self.in_scope([name.sym()], State::OwnName, |this| expression.visit_with(this));
        }
        match expression {
            Expression::Identifier(name) => self.read(name.sym())?,
            Expression::Assign(assign) => match assign.lhs() {
                AssignTarget::Identifier(name) => self.write(name.sym())?,
                AssignTarget::Pattern(pattern) => {
                    bound_names(pattern).into_iter().try_for_each(|name| self.write(name))?
                }
                AssignTarget::Access(_) => {}
            },
            Expression::Update(update) => {
                if let UpdateTarget::Identifier(name) = update.target() {
                    self.write(name.sym())?;
                }
            }
            Expression::Call(call)
                if variable(call.function()).is_some_and(|name| is_among(name, &["eval"], self.interner))
                    && self.is_in_named_function() =>
            {
                return ControlFlow::Break("a direct `eval` inside a named function expression");
            }
            _ => {}
        }
        expression.visit_with(self)
    }

    fn visit_iterable_loop_initializer(&mut self, target: &'ast IterableLoopInitializer) -> Flow {
        match target {
            IterableLoopInitializer::Identifier(name) => self.write(name.sym())?,
            IterableLoopInitializer::Pattern(pattern) => {
                bound_names(pattern).into_iter().try_for_each(|name| self.write(name))?
            }
            _ => {}
        }
        target.visit_with(self)
    }

    fn visit_variable(&mut self, variable: &'ast Variable) -> Flow {
        variable.init().into_iter().try_for_each(|value| self.visit_expression(value))?;
        self.visit_binding(variable.binding())
    }

    fn visit_binding(&mut self, binding: &'ast Binding) -> Flow {
        binding.visit_with(self)?;
        self.declare(bound_names(binding), State::Ready);
        ControlFlow::Continue(())
    }

    fn visit_statement_list(&mut self, statements: &'ast StatementList) -> Flow {
        self.in_scope([], State::Ready, |this| {
            this.declare_all_of(statements);
            statements.visit_with(this)
        })
    }

    fn visit_statement(&mut self, statement: &'ast Statement) -> Flow {
        match statement {
            Statement::ForLoop(_) | Statement::ForInLoop(_) | Statement::ForOfLoop(_) => {
                self.in_scope([], State::Ready, |this| statement.visit_with(this))
            }
            // Its names belong to the whole function, which has declared them.
            Statement::Var(list) => {
                let values = list.0.as_ref().iter().filter_map(Variable::init);
                values.into_iter().try_for_each(|value| self.visit_expression(value))
            }
            _ => statement.visit_with(self),
        }
    }

    fn visit_catch(&mut self, catch: &'ast Catch) -> Flow {
        self.in_scope([], State::Ready, |this| catch.visit_with(this))
    }

    fn visit_switch(&mut self, switch: &'ast Switch) -> Flow {
        self.visit_expression(switch.val())?;
        self.in_scope([], State::Ready, |this| {
            switch.cases().iter().for_each(|case| this.declare_all_of(case.body()));
            for case in switch.cases() {
                case.condition().into_iter().try_for_each(|test| this.visit_expression(test))?;
                case.body().visit_with(this)?;
                for declaration in declarations(case.body()) {
                    if matches!(declaration, Declaration::Lexical(_) | Declaration::ClassDeclaration(_)) {
                        this.declare(bound_names(declaration), State::Skippable);
                    }
                }
            }
            ControlFlow::Continue(())
        })
    }

    fn visit_formal_parameter_list(&mut self, parameters: &'ast FormalParameterList) -> Flow {
        self.depth += 1;
        self.in_scope(bound_names(parameters), State::Undeclared, |this| parameters.visit_with(this))?;
        self.depth -= 1;
        self.parameters = bound_names(parameters);
        ControlFlow::Continue(())
    }

    fn visit_function_body(&mut self, body: &'ast FunctionBody) -> Flow {
        if self.in_method_name {
            return ControlFlow::Break("a function in the computed name of a class's method");
        }
        if declares_twice(body) {
            self.line = line_of(body);
            return ControlFlow::Break("a function that declares a name twice, which is a syntax error");
        }
        let names = std::mem::take(&mut self.parameters).into_iter().chain(var_declared_names(body));
        self.depth += 1;
        self.in_scope(names, State::Ready, |this| this.visit_statement_list(body.statement_list()))?;
        self.depth -= 1;
        ControlFlow::Continue(())
    }

    fn visit_class_element(&mut self, element: &'ast ClassElement) -> Flow {
        let ClassElement::MethodDefinition(method) = element else { return element.visit_with(self) };
        if let ClassElementName::PropertyName(PropertyName::Computed(name)) = method.name() {
            self.in_method_name = true;
            self.visit_expression(name)?;
            self.in_method_name = false;
        }
        self.visit_formal_parameter_list(method.parameters())?;
        self.visit_function_body(method.body())
    }
}
