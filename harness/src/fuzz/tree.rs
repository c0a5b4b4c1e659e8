//! A program as a tree of forms, and what may stand where in it.

use std::{ptr, sync::Arc};

use loopcheck_core::{Host, RuleSet};

use super::{
    form::{Form, Hole, HoleKind, Within},
    grammar::{Grammar, LOG},
};

/// A generated program, with the structure that shrinking works on.
#[derive(Debug, Clone)]
pub struct Tree {
    pub(super) host: Host,
    pub(super) module: bool,
    pub(super) root: Node,
    /// What shrinking may put in: the forms of the APIs that the user left in play.
    pub(super) forms: Arc<[&'static Form]>,
}

/// A form with its holes filled.
#[derive(Debug, Clone)]
pub(super) struct Node {
    pub form: &'static Form,
    /// Identifies the variable that it makes or uses.
    pub variable: u32,
    /// For each hole of the form: a block's statements, or a sort's one expression.
    pub holes: Vec<Vec<Node>>,
}

/// The way from the root to a node: at each level, a hole and a position in it.
pub(super) type TreePath = Vec<(usize, usize)>;

/// What the code at some position can do.
#[derive(Debug, Clone, Default)]
pub(super) struct Scope {
    module: bool,
    /// How many blocks enclose it; the entry point is one.
    pub depth: usize,
    can_await: bool,
    /// Whether it is in a file other than the entry point.
    elsewhere: bool,
    variables: Vec<(&'static str, u32)>,
}

/// A position in a hole: that of a node, or the one after a block's last statement.
#[derive(Debug)]
pub(super) struct Position<'a> {
    pub path: TreePath,
    pub scope: Scope,
    pub hole: &'static Hole,
    pub before: Option<&'a Node>,
    pub node: Option<&'a Node>,
}

impl Node {
    pub fn log() -> Node {
        Node { form: &LOG, variable: 0, holes: vec![Vec::new()] }
    }

    pub fn is_log(&self) -> bool {
        ptr::eq(self.form, &*LOG)
    }

    /// This node and all below it, in the order of the text.
    pub fn descendants(&self) -> Vec<&Node> {
        std::iter::once(self).chain(self.holes.iter().flatten().flat_map(Node::descendants)).collect()
    }

    /// The lists of statements in this node and below it.
    pub fn blocks(&self) -> impl Iterator<Item = &Vec<Node>> {
        let holes =
            self.descendants().into_iter().flat_map(|node| node.form.code.holes.iter().zip(&node.holes));
        holes.filter(|(hole, _)| hole.is_block()).map(|(_, block)| block)
    }

    fn collect_positions<'a>(&'a self, path: &TreePath, outer: &Scope, positions: &mut Vec<Position<'a>>) {
        for (index, (hole, nodes)) in self.form.code.holes.iter().zip(&self.holes).enumerate() {
            let mut scope = outer.inside(self, hole);
            for offset in 0..nodes.len() + usize::from(hole.is_block()) {
                let path = [path.as_slice(), &[(index, offset)]].concat();
                let before = offset.checked_sub(1).map(|earlier| &nodes[earlier]);
                let node = nodes.get(offset);
                positions.push(Position { path: path.clone(), scope: scope.clone(), hole, before, node });
                if let Some(node) = node {
                    node.collect_positions(&path, &scope, positions);
                    scope.bind(node);
                }
            }
        }
    }
}

impl Scope {
    /// The scope in one hole of `node`, which stands in this scope.
    pub fn inside(&self, node: &Node, hole: &Hole) -> Scope {
        let mut scope = self.clone();
        // An expression may be wrapped in a function, and runs before its statement's variable is set.
        scope.can_await = hole.kind == HoleKind::Async || (self.depth == 0 && self.module);
        if hole.is_block() {
            scope.depth += 1;
            scope.bind(node);
        }
        if let HoleKind::File { extension } = hole.kind {
            scope = Scope { elsewhere: true, can_await: extension == "mjs", variables: Vec::new(), ..scope };
        }
        scope
    }

    fn bind(&mut self, node: &Node) {
        self.variables.extend(node.form.binds.as_deref().map(|kind| (kind, node.variable)));
    }

    /// The variables here that `form` could use.
    pub fn variables_for(&self, form: &Form) -> Vec<u32> {
        let usable = self.variables.iter().filter(|(kind, _)| form.uses.as_deref() == Some(kind));
        usable.map(|(_, variable)| *variable).collect()
    }

    pub fn admits(&self, form: &Form) -> bool {
        let placed = match form.within {
            Within::Anything | Within::End => true,
            Within::Async => self.can_await,
            Within::Top | Within::Page => self.depth == 1,
            Within::Imports => self.depth == 1 && self.module,
            Within::Script => !self.module && !self.elsewhere,
        };
        let stands_alone = form.needs.is_empty() && form.declares.is_none();
        placed
            && (stands_alone || !self.elsewhere)
            && (form.uses.is_none() || !self.variables_for(form).is_empty())
    }
}

impl Tree {
    /// The rules of ECMAScript's job order that it has code for. The model reports the other rules.
    pub fn language_rules(&self) -> RuleSet {
        let apis = self.root.descendants().into_iter().filter_map(|node| node.form.api);
        apis.flat_map(|api| &Grammar::of(self.host).apis[api].rules).copied().collect::<Vec<_>>().into()
    }

    /// Every position, in the order of the text.
    pub(super) fn positions(&self) -> Vec<Position<'_>> {
        let mut positions = Vec::new();
        self.root.collect_positions(
            &TreePath::new(),
            &Scope { module: self.module, ..Scope::default() },
            &mut positions,
        );
        positions
    }

    /// Whether each node may stand where it does.
    pub(super) fn is_well_formed(&self) -> bool {
        self.positions().iter().all(|Position { node, scope, .. }| {
            node.is_none_or(|node| {
                scope.admits(node.form)
                    && (node.form.uses.is_none() || scope.variables_for(node.form).contains(&node.variable))
            })
        })
    }

    /// Puts `nodes` at `path`, in place of the `removed` nodes that start there.
    pub(super) fn splice(&mut self, path: &[(usize, usize)], removed: usize, nodes: Vec<Node>) {
        let (&(hole, offset), ancestors) = path.split_last().expect("a position is below the root");
        let parent =
            ancestors.iter().fold(&mut self.root, |node, &(hole, offset)| &mut node.holes[hole][offset]);
        parent.holes[hole].splice(offset..offset + removed, nodes);
    }

    /// How many callbacks print a line.
    pub(super) fn callbacks(&self) -> usize {
        let labels =
            |node: &Node| node.form.code.holes.iter().filter(|hole| hole.kind == HoleKind::Label).count();
        self.root.descendants().into_iter().map(labels).sum()
    }
}
