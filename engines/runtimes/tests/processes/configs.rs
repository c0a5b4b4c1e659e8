//! Engines from a config file, over the real Node.

use std::fs;

use loopcheck_core::{Engine, Host, Outcome, Program, RunError};
use loopcheck_runtimes::{Config, OpenError};
use tempfile::TempDir;

use crate::{
    common::{Check, checks},
    patient, run,
};

pub const ON_NODE: &[Check] = checks![
    a_command_runs_with_paths_from_the_config,
    gaps_are_declared_reported_or_noticed,
    a_preload_runs_ahead_of_the_program,
    an_unmodelled_version_names_the_way_out,
    a_broken_binary_says_why,
    a_page_holds_any_text,
];

/// Opens `mine` from a config, beside `files`. `NODE` in it stands for the binary of `node`.
fn open(
    node: &dyn Engine,
    entry: &str,
    files: &[(&str, &str)],
) -> (Result<Box<dyn Engine>, OpenError>, TempDir) {
    let binary = run(node, "console.log(JSON.stringify(process.execPath))").log.concat();
    let folder = tempfile::tempdir().unwrap();
    let config = format!("engines:\n  mine: {}", entry.replace("NODE", &binary));
    for (name, text) in [("config.yaml", config.as_str())].iter().chain(files) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    (loopcheck_runtimes::open("mine", &Config::load(folder.path().join("config.yaml")).unwrap()), folder)
}

fn a_command_runs_with_paths_from_the_config(node: &dyn Engine) {
    let entry = "{command: [NODE, ./run.cjs, '--main={file}'], host: node@22, env: {WHO: me},
        version_command: [NODE, --version]}";
    let runner = "console.log(process.env.WHO); require(process.argv[2].slice('--main='.length));";
    let (engine, _folder) = open(node, entry, &[("run.cjs", runner)]);
    let engine = engine.unwrap();
    assert_eq!(
        (Some(engine.info().host), &engine.info().version),
        (Host::node(22, None), &node.info().version)
    );
    assert_eq!(run(&*engine, "console.log('a')"), Outcome::idle(["me", "a"]));
}

fn gaps_are_declared_reported_or_noticed(node: &dyn Engine) {
    let entry = "{command: [NODE, ./run.cjs], host: node, lacks: [BroadcastChannel], modules: false}";
    let runner = "delete globalThis.setImmediate; require(process.argv[2]);";
    let (engine, _folder) = open(node, entry, &[("run.cjs", runner)]);
    let engine = engine.unwrap();
    for (program, gap) in [
        (Program::script("new BroadcastChannel('a')"), "BroadcastChannel"),
        (Program::module(""), "ES modules"),
        (Program::script("console.error('loopcheck: lacks workers')"), "workers"),
        (Program::script("setImmediate(() => {})"), "setImmediate"),
    ] {
        assert_eq!(engine.run(&program, &patient()), Err(RunError::Unsupported(format!("mine lacks {gap}"))));
    }
    assert!(
        engine.run(&Program::script("document.title"), &patient()).is_ok(),
        "Node has no document either"
    );
}

fn a_page_holds_any_text(node: &dyn Engine) {
    let runner = r"const read = (name) => require('fs').readFileSync(name, 'utf8');
        const [, file, inline] = /<script(?: src=(.*?))?>(.*?)<\/script/is.exec(read(process.argv[2]));
        eval(file ? read(file) : inline);";
    let (engine, _folder) =
        open(node, "{command: [NODE, ./run.cjs, '{page}'], host: browser}", &[("run.cjs", runner)]);
    let engine = engine.unwrap();
    for text in ["plain", "</script>", "</SCRIPT>"] {
        assert_eq!(run(&*engine, &format!("console.log(String.raw`{text}`)")), Outcome::idle([text]));
    }
}

fn a_preload_runs_ahead_of_the_program(node: &dyn Engine) {
    let files = [("early.cjs", "globalThis.queueMicrotask = (callback) => callback();")];
    let (engine, _folder) = open(node, "{base: node, path: NODE, preload: early.cjs}", &files);
    let engine = engine.unwrap();
    let program = Program::script("queueMicrotask(() => console.log('a')); console.log('b');");
    assert_eq!(engine.info().host, node.info().host);
    assert_eq!(engine.run(&program, &patient()), Ok(Outcome::idle(["a", "b"])));
}

fn an_unmodelled_version_names_the_way_out(node: &dyn Engine) {
    let files = [("old.cjs", "Object.defineProperty(process.versions, 'node', { value: '17.9.1' });")];
    let (engine, _folder) = open(node, "{base: node, path: NODE, args: [--require, ./old.cjs]}", &files);
    let error = engine.err().unwrap().to_string();
    assert!(error.contains("Node 17.9.1") && error.contains("host: node@18"), "{error}");
    let (engine, _folder) =
        open(node, "{base: node, path: NODE, args: [-r, ./old.cjs], host: node@18}", &files);
    assert_eq!(engine.unwrap().info().version, "17.9.1");
}

fn a_broken_binary_says_why(node: &dyn Engine) {
    for (entry, cause) in [
        ("{base: node, path: ./absent}", "is not an executable file"),
        ("{base: node, path: 'true'}", "is not node"),
        ("{base: node, path: NODE, preload: absent.cjs}", "cannot read"),
        ("{base: node, path: NODE, preload: throws.cjs}", "Error: not today"),
        ("{base: node, path: NODE, args: [--no-such-flag]}", "bad option"),
    ] {
        let (engine, _folder) = open(node, entry, &[("throws.cjs", "throw new Error('not today');")]);
        let error = engine.err().unwrap().to_string();
        assert!(error.contains(cause), "{entry}: {error}");
    }
}
