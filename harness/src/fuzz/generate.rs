//! Random programs, grown a statement at a time.

use fastrand::Rng;
use loopcheck_core::{Host, UnknownName};

use super::{
    form::{Form, HoleKind, Within},
    grammar::{Api, Grammar, MAIN, has},
    tree::{Node, Position, Scope, Tree, TreePath},
};

/// Makes programs for one host. Each terminates, and prints no line twice.
///
/// ```
/// use loopcheck::fuzz::Generator;
///
/// let generator = Generator::new("node@24".parse()?).only(&["promises", "ticks"])?;
/// let program = generator.tree(7, 0).program();
/// assert_eq!(program, generator.tree(7, 0).program());
/// assert!(!program.source.contains("setTimeout"));
/// # Ok::<(), loopcheck_core::UnknownName>(())
/// ```
#[derive(Debug, Clone)]
pub struct Generator {
    host: Host,
    apis: Vec<&'static Api>,
    callbacks: usize,
}

impl Generator {
    /// How many callbacks a program has unless [`callbacks`](Self::callbacks) says otherwise.
    pub const USUAL_CALLBACKS: usize = 8;

    /// A generator over those APIs of `host` that the model can run with nothing installed.
    pub fn new(host: Host) -> Self {
        let mut generator = Self::with_library(host);
        generator.apis.retain(|api| !api.needs_real_node);
        generator
    }

    /// A generator over all that the model can run on an installed runtime, such as Node's streams and sockets.
    pub fn with_library(host: Host) -> Self {
        let mut generator = Self::with_unmodelled(host);
        generator.apis.retain(|api| !api.needs_reference);
        generator
    }

    /// A generator over all the APIs of `host`, even children and workers, which only a reference can judge.
    pub fn with_unmodelled(host: Host) -> Self {
        Self { host, apis: Api::all(host).collect(), callbacks: Self::USUAL_CALLBACKS }
    }

    /// Keeps only the APIs with these names.
    pub fn only(self, names: &[impl AsRef<str>]) -> Result<Self, UnknownName> {
        self.filter(names, true)
    }

    /// Leaves out the APIs with these names.
    pub fn without(self, names: &[impl AsRef<str>]) -> Result<Self, UnknownName> {
        self.filter(names, false)
    }

    fn filter(mut self, names: &[impl AsRef<str>], keep_named: bool) -> Result<Self, UnknownName> {
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        let known = || Api::all(self.host).map(|api| api.name.as_str());
        if let Some(unknown) = names.iter().find(|name| !known().any(|known| known == **name)) {
            return Err(UnknownName::new("API", unknown, known()));
        }
        self.apis.retain(|api| names.contains(&api.name.as_str()) == keep_named);
        Ok(self)
    }

    /// Aims at this many callbacks in a program.
    pub fn callbacks(self, callbacks: usize) -> Self {
        Self { callbacks, ..self }
    }

    /// Whose programs it makes.
    pub fn host(&self) -> Host {
        self.host
    }

    /// The APIs that programs draw on.
    pub fn apis(&self) -> &[&'static Api] {
        &self.apis
    }

    /// Program number `index` of the series that `seed` names.
    pub fn tree(&self, seed: u64, index: u64) -> Tree {
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ Rng::with_seed(!index).u64(..));
        let apis = self.pick_apis(&mut rng);
        let root = Node { form: &MAIN, variable: 0, holes: vec![Vec::new()] };
        let module = apis.iter().any(|api| api.module);
        let tree = Tree { host: self.host, module, root, forms: self.forms_of(&self.apis).into() };
        let mut growth = Growth {
            rng,
            forms: self.forms_of(&apis),
            tree,
            variables: 0,
            started_with: Vec::new(),
            used_apis: Vec::new(),
        };
        growth.grow(self.callbacks);
        growth.tree
    }

    fn forms_of(&self, apis: &[&Api]) -> Vec<&'static Form> {
        let grammar = Grammar::of(self.host);
        let is_among = |index: usize| apis.iter().any(|api| std::ptr::eq(*api, &grammar.apis[index]));
        grammar.forms().filter(|form| has(self.host, form.since) && form.api.is_none_or(is_among)).collect()
    }

    /// A few APIs, so that they meet often and one API's loud bug leaves most programs alone.
    fn pick_apis(&self, rng: &mut Rng) -> Vec<&'static Api> {
        const FEWEST: usize = 3;
        let mut apis = Vec::new();
        let mut others = self.apis.clone();
        while apis.len() < FEWEST && !others.is_empty() {
            apis.extend(others.extract_if(.., |api| rng.u32(..100) < api.chance));
        }
        apis
    }
}

struct Growth {
    rng: Rng,
    forms: Vec<&'static Form>,
    tree: Tree,
    variables: u32,
    /// The tags that `first` has called for so far.
    started_with: Vec<&'static str>,
    used_apis: Vec<usize>,
}

/// Past this nesting, each hole gets the simplest filling.
const DEEPEST_EXPRESSION: usize = 2;
const DEEPEST_BLOCK: usize = 4;

/// How much likelier a form is while the program has not used its API.
const UNUSED_API_FACTOR: u32 = 4;

impl Growth {
    fn grow(&mut self, callbacks: usize) {
        // The last statement usually overshoots. Some sets of APIs have no callbacks to add at all.
        let enough = callbacks.saturating_sub(1).max(1);
        for _ in 0..callbacks * 2 {
            if self.tree.callbacks() >= enough {
                break;
            }
            self.add(None, None, |_| true);
        }
        if self.rng.bool() {
            let main = &mut self.tree.root.holes[0];
            let end = main.iter().position(|node| node.form.within == Within::End).unwrap_or(main.len());
            main.insert(end, Node::log());
        }
    }

    /// Adds a statement with `tag`, and those that it calls for, at one of the `wanted` positions.
    /// Returns whether there was one that fits.
    fn add(&mut self, tag: Option<&str>, variable: Option<u32>, wanted: impl Fn(&Position) -> bool) -> bool {
        let mut positions: Vec<(TreePath, Scope, Vec<&'static Form>)> = Vec::new();
        for position in self
            .tree
            .positions()
            .into_iter()
            .filter(|position| takes_statements(position) && wanted(position))
        {
            let fits = |form: &&Form| {
                let reaches = |variable| position.scope.variables_for(form).contains(&variable);
                (form.within != Within::End || position.node.is_none())
                    && (form.uses.is_none() || variable.is_none_or(reaches))
            };
            let forms: Vec<_> = self.candidates(None, tag, &position.scope).filter(fits).collect();
            if !forms.is_empty() {
                positions.push((position.path, position.scope, forms));
            }
        }
        let Some((path, scope, forms)) = self.rng.choice(positions) else { return false };
        let form = self.pick(&forms);
        let mut node = self.node(form, &scope, 0);
        node.variable = variable.filter(|_| form.uses.is_some()).unwrap_or(node.variable);
        let variable = node.variable;
        self.tree.splice(&path, 0, vec![node]);
        self.add_companions(form, variable, &path);
        true
    }

    fn add_companions(&mut self, form: &'static Form, variable: u32, path: &TreePath) {
        let variable = form.binds.is_some().then_some(variable);
        let mut after = path.clone();
        let last = after.len() - 1;
        after[last].1 += 1;
        for tag in self.called_for(&form.next) {
            let was_added = self.add(Some(tag), variable, |position| position.path == after);
            if was_added {
                after[last].1 += 1;
            }
        }
        for tag in self.called_for(&form.later) {
            self.add(Some(tag), variable, |position| position.path >= after);
        }
        for tag in self.called_for(&form.inside) {
            self.add(Some(tag), variable, |position| {
                position.path.len() > path.len() && (path..&after).contains(&&position.path)
            });
        }
        for tag in self.called_for(&form.first) {
            // Now and then an error meets no listener.
            if !self.started_with.contains(&tag) && self.rng.u8(..8) > 0 {
                self.add(Some(tag), None, |position| position.path == [(0, 0)]);
            }
            self.started_with.push(tag);
        }
    }

    fn called_for(&mut self, tags: &'static [String]) -> Vec<&'static str> {
        let called = |tag: &'static String| match tag.strip_prefix("maybe ") {
            Some(tag) => self.rng.bool().then_some(tag),
            None => Some(tag.as_str()),
        };
        tags.iter().filter_map(called).collect()
    }

    fn candidates(
        &self,
        sort: Option<&str>,
        tag: Option<&str>,
        scope: &Scope,
    ) -> impl Iterator<Item = &'static Form> {
        self.forms.iter().copied().filter(move |form| {
            // Other files cannot declare the counter that a listener needs.
            let fillable = |sort| self.forms.iter().any(|other| fills(other, Some(sort), scope));
            fills(form, sort, scope)
                && form.tag.as_deref() == tag
                && form.code.holes.iter().filter_map(|hole| hole.sort()).all(fillable)
        })
    }

    /// Favours the APIs that the program is still to use.
    fn pick(&mut self, forms: &[&'static Form]) -> &'static Form {
        let is_unused = |api| !self.used_apis.contains(&api);
        let weight =
            |form: &Form| form.weight * if form.api.is_some_and(is_unused) { UNUSED_API_FACTOR } else { 1 };
        let mut ticket = self.rng.u32(..forms.iter().map(|form| weight(form)).sum::<u32>());
        for &form in forms {
            if ticket < weight(form) {
                self.used_apis.extend(form.api);
                return form;
            }
            ticket -= weight(form);
        }
        unreachable!("the ticket is below the sum of the weights")
    }

    fn node(&mut self, form: &'static Form, scope: &Scope, nesting: usize) -> Node {
        self.variables += 1;
        let variable = self.rng.choice(scope.variables_for(form)).unwrap_or(self.variables);
        let mut node = Node { form, variable, holes: Vec::new() };
        for hole in &form.code.holes {
            let scope = scope.inside(&node, hole);
            node.holes.push(match &hole.kind {
                HoleKind::Label => Vec::new(),
                HoleKind::More => vec![self.lone_statement(&scope, nesting + 1)],
                HoleKind::Sort(sort) => vec![self.expression(sort, &scope, nesting + 1)],
                _ => vec![Node::log()],
            });
        }
        node
    }

    fn expression(&mut self, sort: &str, scope: &Scope, nesting: usize) -> Node {
        let forms: Vec<_> = self.candidates(Some(sort), None, scope).collect();
        let form = if nesting > DEEPEST_EXPRESSION { forms[0] } else { self.pick(&forms) };
        self.node(form, scope, nesting)
    }

    /// A statement that calls for no other.
    fn lone_statement(&mut self, scope: &Scope, nesting: usize) -> Node {
        let forms: Vec<_> = self.candidates(None, None, scope).filter(|form| form.plain).collect();
        if forms.is_empty() {
            return Node::log();
        }
        let form = self.pick(&forms);
        self.node(form, scope, nesting)
    }
}

fn fills(form: &Form, sort: Option<&str>, scope: &Scope) -> bool {
    form.sort.as_deref() == sort && form.weight > 0 && scope.admits(form)
}

/// A callback starts by printing its line, and nothing follows a `throw`.
fn takes_statements(position: &Position) -> bool {
    let opens_with_line = position.before.is_none() && position.node.is_some_and(Node::is_log);
    let unreachable = position.before.is_some_and(|node| node.form.within == Within::End);
    position.hole.is_block() && position.scope.depth <= DEEPEST_BLOCK && !opens_with_line && !unreachable
}
