//! From YAML to a case.

use std::{
    collections::BTreeMap,
    path::{Component, Path},
};

use loopcheck_core::{End, Input, Outcome, Program, SourceKind, UnknownName, Watch, nearest};
use loopcheck_reports::Recorded;

use super::{Case, Expect, Expectation, HostKey};
use crate::{
    InputError,
    yaml::{self, Fault, Fields, Node, Value},
};

pub(super) const KEYS: &[&str] = &[
    "title",
    "notes",
    "rules",
    "basis",
    "module",
    "typescript",
    "hidden",
    "html",
    "watch",
    "files",
    "source",
    "page",
    "input",
    "answers",
    "expect",
    "web_standard",
    "recorded",
];
const EXPECTATION_KEYS: &[&str] = &["log", "any_of", "before", "any_permitted", "end", "code"];

impl Case {
    /// Reads a case. `file` only names it in errors.
    pub fn from_yaml(file: impl AsRef<Path>, text: &str) -> Result<Case, InputError> {
        yaml::read(file.as_ref(), text, case)
    }
}

fn case(root: &Node) -> Result<Case, Fault> {
    let fields = root.fields(KEYS)?;
    Ok(Case {
        title: fields.read("title", Node::text)?.unwrap_or_default().trim().to_owned(),
        notes: fields.read("notes", Node::string)?,
        rules: fields.read("rules", |rules| rules.each(Node::parse))?.unwrap_or_default(),
        basis: fields.read("basis", Node::parse)?,
        program: program(root, &fields)?,
        expect: fields.read("expect", expect)?.unwrap_or_default(),
        web_standard: fields.read("web_standard", read_outcome)?,
        recorded: fields.read("recorded", recorded)?,
    })
}

fn recorded(node: &Node) -> Result<Recorded, Fault> {
    let fields = node.fields(&["engine", "version", "runs"])?;
    let field = |name| fields.get(name).ok_or_else(|| node.fault(format!("`recorded` needs `{name}`")));
    let runs = field("runs")?;
    Ok(Recorded {
        engine: field("engine")?.string()?,
        version: field("version")?.string()?,
        runs: runs.text()?.parse().map_err(|_| runs.fault("`runs` is a whole number"))?,
    })
}

fn program(root: &Node, fields: &Fields<'_>) -> Result<Program, Fault> {
    let (source, kind) = entry_point(root, fields)?;
    let html = fields.read("html", Node::string)?.unwrap_or_default();
    let has_no_code = source.is_blank() && !html.contains("<script");
    // Once YAML has joined the lines, a comment takes in all that follow it.
    let may_have_lost_code = source.is_wrapped && source.text()?.contains("//");
    if !matches!(source.value, Value::Text(_)) || has_no_code || may_have_lost_code {
        return Err(source.fault("expected the program: write `|` here, and indent its lines below"));
    }
    let mut program = Program {
        source: source.string()?,
        kind,
        is_typescript: fields.read("typescript", Node::flag)?.unwrap_or_default(),
        is_built_in: false,
        html,
        input: fields.read("input", |steps| steps.each(input))?.unwrap_or_default(),
        answers: fields.read("answers", |answers| answers.each(Node::string))?.unwrap_or_default(),
        hidden: fields.read("hidden", Node::flag)?.unwrap_or_default(),
        watch: fields.read("watch", watch)?.unwrap_or_default(),
        ..Program::default()
    };
    program.files = fields.read("files", |node| files(node, program.file_name()))?.unwrap_or_default();
    Ok(program)
}

/// The value of `source` or of `page`, and how to read it.
fn entry_point<'a>(root: &Node, fields: &Fields<'a>) -> Result<(&'a Node, SourceKind), Fault> {
    if let Some(page) = fields.get("page") {
        for key in ["source", "html", "module", "typescript"] {
            if fields.get(key).is_some() {
                return Err(page.fault(format!("`page` is the whole page, so it cannot have `{key}` too")));
            }
        }
        return Ok((page, SourceKind::Html));
    }
    let Some(source) = fields.get("source") else {
        return Err(root.fault("a case needs `source`, or `page` for a whole HTML page"));
    };
    let is_module = fields.read("module", Node::flag)?.unwrap_or_default();
    Ok((source, if is_module { SourceKind::Module } else { SourceKind::Script }))
}

fn input(node: &Node) -> Result<Input, Fault> {
    let fields = node.fields(&["click", "key"])?;
    match (fields.get("click"), fields.get("key")) {
        (Some(value), None) | (None, Some(value)) if value.is_blank() => {
            Err(value.fault("this needs a value; `#` starts a comment, so write an id in quotes: '#id'"))
        }
        (Some(selector), None) => selector.string().map(Input::Click),
        (None, Some(key)) => key.string().map(Input::Key),
        _ => Err(node.fault("each item of `input` is one `click: SELECTOR` or one `key: KEY`")),
    }
}

fn watch(node: &Node) -> Result<Watch, Fault> {
    let fields = node.fields(&["paint", "layout"])?;
    if let Some(selector) = fields.get("paint").filter(|selector| selector.is_blank()) {
        return Err(
            selector.fault("this needs a selector; `#` starts a comment, so write an id in quotes: '#id'")
        );
    }
    Ok(Watch {
        paint: fields.read("paint", Node::string)?,
        layout: fields.read("layout", Node::flag)?.unwrap_or_default(),
    })
}

fn files(node: &Node, entry_point: &str) -> Result<BTreeMap<String, String>, Fault> {
    let mut files = BTreeMap::new();
    let entries = node.entries()?;
    for (key, text) in entries.iter() {
        let name = file_name(key)?;
        if Path::new(&name).starts_with(entry_point) {
            return Err(key.fault(format!("`{entry_point}` is the name of the program itself")));
        }
        if files.insert(name, text.string()?).is_some() {
            return Err(key.fault("this file is given twice"));
        }
    }
    for (key, _) in entries.iter() {
        let name = file_name(key)?;
        let mut folders = name.match_indices('/').map(|(end, _)| &name[..end]);
        if let Some(folder) = folders.find(|folder| files.contains_key(*folder)) {
            return Err(key.fault(format!("`{folder}` cannot be both a file and a folder")));
        }
    }
    Ok(files)
}

/// A key of `files`, without any `./`.
fn file_name(key: &Node) -> Result<String, Fault> {
    let typed = key.text()?;
    let parts =
        Path::new(typed).components().filter(|part| *part != Component::CurDir).map(|part| match part {
            Component::Normal(name) => name.to_str().filter(|name| !name.contains(['\\', '\0'])),
            _ => None,
        });
    match parts.collect::<Option<Vec<_>>>() {
        Some(parts) if !parts.is_empty() => Ok(parts.join("/")),
        _ => Err(key.fault(format!(
            "`{typed}` is not a file inside the case's folder; use a relative path with `/` and no `..`"
        ))),
    }
}

fn expect(node: &Node) -> Result<Expect, Fault> {
    // Going by likeness, a misspelt key gets its suggestion from the right list.
    let is_host = |key: &Node| {
        key.text()
            .is_ok_and(|key| nearest(key, ["log", "any_of", "before", "any_permitted", "end"]).is_none())
    };
    let names_hosts =
        matches!(&node.value, Value::Map(entries) if entries.first().is_some_and(|(key, _)| is_host(key)));
    if !names_hosts {
        return Ok(Expect([(HostKey::Every, expectation(node)?)].into()));
    }
    let by_host = |(key, value)| Ok((host_key(key)?, expectation(value)?));
    node.entries()?.iter().map(by_host).collect::<Result<_, _>>().map(Expect)
}

fn host_key(key: &Node) -> Result<HostKey, Fault> {
    let name = key.text()?;
    if EXPECTATION_KEYS.contains(&name) {
        return Err(key.fault(format!("`{name}` belongs under a host; indent it, beside that host's `log`")));
    }
    match key.parse() {
        Ok(HostKey::Only(host)) if host.with_minor(None) != host.major_only() => {
            Err(key.fault(format!("a case cannot name a libuv; write `{}`", host.major_only())))
        }
        // A whole version, as `node -v` prints it, stands for its major.
        Ok(HostKey::Only(host)) => Ok(HostKey::Only(host.with_minor(None))),
        other => other,
    }
}

fn expectation(node: &Node) -> Result<Expectation, Fault> {
    if !matches!(node.value, Value::Map(_)) {
        return Ok(Expectation::AnyOf(vec![outcome(node, End::Idle)?]));
    }
    let fields = node.fields(EXPECTATION_KEYS)?;
    if let Some(flag) = fields.get("any_permitted") {
        return match flag.flag()? && fields.iter().count() == 1 {
            true => Ok(Expectation::AnyPermitted),
            false => Err(flag.fault("write `any_permitted: true` with no other key, or leave it out")),
        };
    }
    let end = end(&fields)?.unwrap_or_default();
    let (expectation, is_empty) = match (fields.get("log"), fields.get("any_of"), fields.get("before")) {
        (_, None, None) => (Expectation::AnyOf(vec![outcome(node, end)?]), fields.iter().next().is_none()),
        (None, Some(logs), None) => {
            let outcomes = logs.each(|log| outcome(log, end))?;
            let is_empty = outcomes.is_empty();
            (Expectation::AnyOf(outcomes), is_empty)
        }
        (None, None, Some(pairs)) => {
            let pairs = pairs.each(pair)?;
            let is_empty = pairs.is_empty();
            (Expectation::Before { pairs, end }, is_empty)
        }
        _ => return Err(node.fault("give only one of `log`, `any_of` and `before`")),
    };
    if is_empty { Err(node.fault(NOTHING_EXPECTED)) } else { Ok(expectation) }
}

const NOTHING_EXPECTED: &str = "nothing is expected here; for a program that prints nothing, write `[]`";

/// One log and its end, as a case gives them.
pub(crate) fn read_outcome(node: &Node) -> Result<Outcome, Fault> {
    outcome(node, End::Idle)
}

/// A log, or a map of a log and its own end.
fn outcome(node: &Node, usual_end: End) -> Result<Outcome, Fault> {
    if !matches!(node.value, Value::Map(_)) {
        return Ok(Outcome { log: lines(node)?, end: usual_end });
    }
    let fields = node.fields(&["log", "end", "code"])?;
    Ok(Outcome {
        log: fields.read("log", lines)?.unwrap_or_default(),
        end: end(&fields)?.unwrap_or(usual_end),
    })
}

fn lines(node: &Node) -> Result<Vec<String>, Fault> {
    if node.is_blank() {
        return Err(node.fault(NOTHING_EXPECTED));
    }
    if node.is_wrapped {
        return Err(node.fault("YAML joins these lines into one; write `|` after the key to keep them apart"));
    }
    // A program cannot print a line with a break in it, so such an item is several lines.
    let split = |item: &Node| {
        let text = item.text()?;
        Ok(text.strip_suffix('\n').unwrap_or(text).split('\n').map(str::to_owned).collect::<Vec<_>>())
    };
    Ok(node.each(split)?.concat())
}

fn pair(node: &Node) -> Result<(String, String), Fault> {
    match <[String; 2]>::try_from(node.each(Node::string)?) {
        Ok([first, second]) => Ok((first, second)),
        Err(_) => Err(node.fault("`before` is a list of pairs, such as `[[first, second]]`")),
    }
}

fn end(fields: &Fields<'_>) -> Result<Option<End>, Fault> {
    const ENDS: [&str; 5] = ["idle", "exit", "starved", "hung", "endless"];
    let end = fields.read("end", |node| match node.text()? {
        "idle" => Ok(End::Idle),
        "exit" => Ok(End::Exit { code: 0 }),
        "starved" => Ok(End::Starved),
        "hung" => Ok(End::Hung),
        "endless" => Ok(End::Endless),
        other => Err(node.fault(UnknownName::new("end", other, ENDS))),
    })?;
    match (end, fields.get("code")) {
        (_, None) => Ok(end),
        (Some(End::Exit { .. }), Some(code)) => {
            let code = code.text()?.parse().map_err(|_| code.fault("`code` is a whole number"))?;
            Ok(Some(End::Exit { code }))
        }
        (_, Some(code)) => Err(code.fault("`code` goes with `end: exit`")),
    }
}
