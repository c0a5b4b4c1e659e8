//! Which executor answers, and how the answer says so.

use crate::{common::sandbox::Finished, support::Node};

const STREAM: &str = "require('node:stream').Readable.from(['a']).on('data', console.log);";

pub fn a_bare_program_is_for_the_users_node(node: &Node) {
    node.write("stream.cjs", STREAM);
    node.write("tick.cjs", "process.nextTick(console.log, 'a');");
    let ran_on_node = format!("ran on Node {}", node.installed.version);
    node.loopcheck(&["explore", "stream.cjs"])
        .exits_with(0)
        .says(&format!("on {}: 1 ordinary log", node.host.major_only()))
        .says(&ran_on_node);
    node.loopcheck(&["explore", "tick.cjs"]).exits_with(0).says(&ran_on_node);
    node.loopcheck(&["explore", "tick.cjs", "--executor=embedded"])
        .exits_with(0)
        .says("ran on the embedded engine");
    node.loopcheck(&["explore", "tick.cjs", "--host=node@10", "--executor=real"])
        .exits_with(2)
        .says("no real executor for node@10");
    node.loopcheck(&["run", "stream.cjs"]).exits_with(0).says("2 pass");

    // The other versions are not installed, so the case claims nothing of them.
    node.loopcheck(&["new", "stream.cjs", "--out=-"])
        .exits_with(0)
        .says(&format!("  {}:", node.host.major_only()));
}

pub fn a_wrapper_and_its_flags_never_reach_the_executor(node: &Node) {
    let preload = node
        .write("broken.cjs", "process.nextTick = (callback, ...args) => setImmediate(callback, ...args);");
    let script =
        format!("exec '{}' --require '{}' \"$@\"", node.installed.binary.display(), preload.display());
    node.folder.script("wrapper/node", &script);
    node.write(
        "order.cjs",
        "queueMicrotask(() => console.log('microtask')); process.nextTick(() => console.log('tick'));",
    );

    let mut run =
        node.command(&["run", "order.cjs", "--engine=node=wrapper/node", "--executor=real", "--timeout=120"]);
    run.env("PATH", node.path("wrapper")).env("NODE_OPTIONS", format!("--require={}", preload.display()));
    Finished::expecting(1, &mut run).says("1 fail");
}

pub fn a_refusal_says_which_node_would_answer(node: &Node) {
    node.write("stream.cjs", STREAM);
    let other = if node.installed.major == 24 { 22 } else { 24 };
    node.loopcheck(&["explore", "stream.cjs", &format!("--host=node@{other}")])
        .exits_with(3)
        .says("stream.cjs:1")
        .says(&format!("Node {other} on PATH, or --host {}", node.host.major_only()));
}

pub fn the_lesson_on_streams_teaches_what_the_model_says(node: &Node) {
    let lesson = concat!(env!("CARGO_MANIFEST_DIR"), "/src/cli/lab/tour/streams.yaml");
    node.loopcheck(&["run", lesson, "--engine=model", "--host", &node.host.to_string()])
        .exits_with(0)
        .says("1 pass");
}
