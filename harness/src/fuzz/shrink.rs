//! Making a program smaller while it still shows something.

use std::collections::HashSet;

use super::{
    form::{Form, HoleKind},
    tree::{Node, Tree, TreePath},
};

impl Tree {
    /// The simplest program found, by steps from this one, for which `keep` holds.
    pub fn shrink(mut self, mut keep: impl FnMut(&Tree) -> bool) -> Tree {
        let mut rejected = HashSet::new();
        let mut is_kept = |tree: &Tree| {
            let text = format!("{:?}", tree.program());
            if rejected.contains(&text) {
                return false;
            }
            let is_kept = keep(tree);
            if !is_kept {
                rejected.insert(text);
            }
            is_kept
        };
        // Going on from the last success spares retrying, after each one, all that failed before it.
        let mut position = 0;
        loop {
            let simpler = self.simpler();
            let start = position.min(simpler.len());
            let Some(found) = (start..simpler.len()).chain(0..start).find(|&index| is_kept(&simpler[index]))
            else {
                return self;
            };
            position = found;
            self = simpler[found].clone();
        }
    }

    /// The programs one step simpler than this, with the boldest kinds of step first.
    fn simpler(&self) -> Vec<Tree> {
        let positions = self.positions();
        let mut nodes: Vec<_> = positions.iter().filter_map(|at| Some((&at.path, at.node?))).collect();
        nodes.sort_by_key(|(_, node)| std::cmp::Reverse(node.descendants().len()));

        let mut trees = Vec::new();
        for step in [Self::removals, Self::insides, Self::substitutes] {
            for (path, node) in &nodes {
                for replacement in step(self, node) {
                    let mut tree = self.clone();
                    tree.splice(path, 1, replacement);
                    trees.push(tree);
                }
            }
        }
        let statements: Vec<_> = nodes.iter().filter(|(_, node)| node.form.sort.is_none()).collect();
        for (path, node) in statements.iter().filter(|(_, node)| !node.is_log()) {
            let enclosing =
                statements.iter().filter(|(outer, _)| outer.len() < path.len() && path.starts_with(outer));
            trees.extend(enclosing.map(|(outer, _)| self.moved_behind(node, path, outer)));
        }
        trees.push(Tree { module: false, ..self.clone() });
        let cost = self.cost();
        trees.retain(|tree| tree.cost() < cost && tree.is_well_formed());
        trees
    }

    /// This tree with `node` taken from `path`, and put after the statement at `outer`.
    fn moved_behind(&self, node: &Node, path: &TreePath, outer: &TreePath) -> Tree {
        let mut tree = self.clone();
        let mut behind = outer.clone();
        behind[outer.len() - 1].1 += 1;
        tree.splice(&behind, 0, vec![node.clone()]);
        tree.splice(path, 1, Vec::new());
        tree
    }

    fn removals(&self, node: &Node) -> Vec<Vec<Node>> {
        if node.form.sort.is_none() { vec![Vec::new()] } else { Vec::new() }
    }

    /// What is inside `node` and could stand in its place.
    fn insides(&self, node: &Node) -> Vec<Vec<Node>> {
        if node.form.sort.is_none() {
            return node.blocks().cloned().collect();
        }
        let alike = node.descendants().into_iter().skip(1).filter(|inner| inner.form.sort == node.form.sort);
        alike.map(|inner| vec![inner.clone()]).collect()
    }

    /// Simpler forms around the contents of `node`: the plain ones, and earlier ones of its API.
    fn substitutes(&self, node: &Node) -> Vec<Vec<Node>> {
        let mut substitutes = Vec::new();
        for form in self.forms.iter().copied().filter(|form| form.sort == node.form.sort) {
            // A form that made a variable of its own would take the name of the one that `node` uses.
            let keeps_names = form.uses == node.form.uses || !form.names_variable();
            let is_kin = form.api.is_none() || form.api == node.form.api || form.uses.is_some();
            if form.plain || (is_kin && keeps_names) {
                substitutes.push(self.refill(form, node, node.blocks().cloned().collect()));
            }
            if form.plain {
                let blocks = node.blocks().skip(1).cloned().chain([vec![Node::log()]]);
                substitutes.extend(blocks.map(|block| self.refill(form, node, vec![block])));
            }
        }
        substitutes.into_iter().map(|substitute| vec![substitute]).collect()
    }

    /// `form` with `blocks` in its blocks, and with the expressions of `old` where they fit.
    fn refill(&self, form: &'static Form, old: &Node, blocks: Vec<Vec<Node>>) -> Node {
        let mut blocks = blocks.into_iter();
        let mut expressions: Vec<_> = old.holes.iter().flatten().collect();
        let holes = form.code.holes.iter().map(|hole| match &hole.kind {
            HoleKind::Label => Vec::new(),
            HoleKind::Sort(sort) => {
                let of_sort = |form: &Form| form.sort.as_ref() == Some(sort);
                vec![match expressions.iter().position(|node| of_sort(node.form)) {
                    // Their blocks have been handed out already.
                    Some(index) if expressions[index].blocks().next().is_none() => {
                        expressions.remove(index).clone()
                    }
                    _ => {
                        let simplest = self
                            .forms
                            .iter()
                            .copied()
                            .find(|form| of_sort(form))
                            .expect("each sort has a form");
                        self.refill(simplest, &Node::log(), Vec::new())
                    }
                }]
            }
            _ => blocks.next().unwrap_or_else(|| vec![Node::log()]),
        });
        Node { form, variable: old.variable, holes: holes.collect() }
    }

    /// Falls with every step, so shrinking ends: first the unusual code, then the size, the nesting, the ranks.
    fn cost(&self) -> [usize; 4] {
        let forms = || self.root.descendants().into_iter().map(|node| node.form);
        let lines =
            |form: &Form| 1 + form.code.texts.iter().map(|text| text.matches('\n').count()).sum::<usize>();
        let unusual = forms().filter(|form| !form.plain && form.api.is_some()).map(lines).sum::<usize>();
        let size = forms().filter(|form| form.sort.is_none()).count();
        let nesting = self.root.blocks().flatten().map(|statement| statement.descendants().len()).sum();
        [unusual + usize::from(self.module), size, nesting, forms().map(|form| form.rank).sum()]
    }
}
