//! From a tree to a program's text.

use std::collections::BTreeSet;

use loopcheck_core::{Program, SourceKind};

use super::{
    form::{HoleKind, Within},
    grammar::Grammar,
    tree::{Node, Tree},
};

impl Tree {
    /// The program, one statement a line.
    pub fn program(&self) -> Program {
        let mut printer = Printer::default();
        let body = printer.node(&self.root, "");
        let Printer { mut program, needs, imports, declarations, page, .. } = printer;

        let mut head = Vec::new();
        let mut html = Vec::new();
        for need in needs.into_iter().map(|name| &Grammar::of(self.host).needs[name]) {
            head.extend(need.module.as_ref().filter(|_| self.module).or(need.script.as_ref()).cloned());
            html.extend(need.html.clone());
            program.files.extend(need.files.clone());
            program.input.extend(need.input.clone());
            program.hidden |= need.hidden;
            program.watch.layout |= need.watch.layout;
            program.watch.paint = program.watch.paint.or(need.watch.paint.clone());
        }
        program.kind = if self.module { SourceKind::Module } else { SourceKind::Script };
        program.html = lines([html, page].concat());
        program.source = lines([imports, head, declarations, vec![body]].concat());
        program
    }
}

/// Joins pieces of text, dropping the blank lines that empty blocks leave.
fn lines(pieces: Vec<String>) -> String {
    let lines = pieces.iter().flat_map(|piece| piece.lines()).filter(|line| !line.trim().is_empty());
    lines.flat_map(|line| [line, "\n"]).collect()
}

#[derive(Default)]
struct Printer {
    program: Program,
    needs: BTreeSet<&'static str>,
    imports: Vec<String>,
    declarations: Vec<String>,
    page: Vec<String>,
    /// In the order of their first mention, which gives each its number.
    variables: Vec<u32>,
    labels: usize,
    files: usize,
}

impl Printer {
    fn node(&mut self, node: &Node, label: &str) -> String {
        let form = node.form;
        self.needs.extend(form.needs.iter().map(String::as_str));
        if let Some(declaration) = &form.declares {
            let declaration = self.numbered(declaration, node);
            self.declarations.push(declaration);
        }
        let mut text = self.numbered(&form.code.texts[0], node);
        for ((hole, nodes), after) in form.code.holes.iter().zip(&node.holes).zip(&form.code.texts[1..]) {
            let filling = self.hole(&hole.kind, nodes, hole.label.as_deref().unwrap_or(label));
            let line = text.rsplit('\n').next().unwrap_or_default();
            let line_break = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
            text += &filling.replace('\n', &line_break);
            text += &self.numbered(after, node);
        }
        match form.within {
            Within::Imports => self.imports.push(text),
            Within::Page => self.page.push(text),
            _ => return text,
        }
        String::new()
    }

    fn hole(&mut self, kind: &HoleKind, nodes: &[Node], label: &str) -> String {
        let inner = nodes.iter().map(|node| self.node(node, label)).collect::<Vec<_>>().join("\n");
        match kind {
            HoleKind::Label => {
                self.labels += 1;
                format!("'{label} {}'", self.labels)
            }
            HoleKind::Function => match nodes {
                [] => "() => {}".to_owned(),
                [only] if only.is_log() => format!("() => {}", inner.trim_end_matches(';')),
                _ => format!("() => {{\n  {}\n}}", inner.replace('\n', "\n  ")),
            },
            HoleKind::File { extension } => {
                self.files += 1;
                let name = format!("file{}.{extension}", self.files);
                self.program.files.insert(name.clone(), lines(vec![inner]));
                name
            }
            HoleKind::Do | HoleKind::Async | HoleKind::More | HoleKind::Sort(_) => inner,
        }
    }

    fn numbered(&mut self, text: &str, node: &Node) -> String {
        if !text.contains('#') {
            return text.to_owned();
        }
        if !self.variables.contains(&node.variable) {
            self.variables.push(node.variable);
        }
        let earlier = self.variables.iter().take_while(|variable| **variable != node.variable).count();
        text.replace('#', &(earlier + 1).to_string())
    }
}
