//! The functions whose every step can be observed.
//!
//! Being simple proves nothing about a function. It only means that `observed` puts a call before
//! each thing that the function can do, so that a run shows what it did.

use boa_engine::ast::{
    Declaration, Expression, Statement, StatementList, StatementListItem,
    declaration::{Binding, LexicalDeclaration, Variable},
    function::{FormalParameterList, FunctionBody},
};

use crate::js::tree::Tree;

/// The function must be neither async nor a generator, so that a call of it is over within one command.
pub(super) fn is_simple(parameters: &FormalParameterList, body: &FunctionBody) -> bool {
    parameters.is_simple() && are_simple(body.statement_list())
}

/// Whether this is the source of a simple function.
pub(in crate::js) fn is_simple_source(function: &str) -> bool {
    let Ok(Tree::Script(script)) = Tree::parse(&format!("({function})"), false) else { return false };
    let Some(StatementListItem::Statement(statement)) = script.statements().first() else { return false };
    let Statement::Expression(expression) = &**statement else { return false };
    match expression.flatten() {
        Expression::ArrowFunction(function) => is_simple(function.parameters(), function.body()),
        Expression::FunctionExpression(function) => is_simple(function.parameters(), function.body()),
        _ => false,
    }
}

/// A class takes the name of the variable that it is assigned to, unless a call is put around it.
pub(super) fn is_class(expression: &Expression) -> bool {
    matches!(expression.flatten(), Expression::ClassExpression(_))
}

fn are_simple(statements: &StatementList) -> bool {
    statements.iter().all(|item| match item {
        StatementListItem::Statement(statement) => is_simple_statement(statement),
        StatementListItem::Declaration(declaration) => match &**declaration {
            Declaration::Lexical(LexicalDeclaration::Const(list) | LexicalDeclaration::Let(list)) => {
                list.as_ref().iter().all(is_simple_variable)
            }
            _ => false,
        },
    })
}

fn is_simple_variable(variable: &Variable) -> bool {
    matches!(variable.binding(), Binding::Identifier(_)) && !variable.init().is_some_and(is_class)
}

/// These statements do nothing but evaluate their expressions.
fn is_simple_statement(statement: &Statement) -> bool {
    match statement {
        Statement::Empty | Statement::Expression(_) | Statement::Return(_) => true,
        Statement::Block(block) => are_simple(block.statement_list()),
        Statement::If(choice) => {
            is_simple_statement(choice.body()) && choice.else_node().is_none_or(is_simple_statement)
        }
        _ => false,
    }
}
