//! Verdicts on a real Node: one that is right passes, and one with a fault in front of it fails.

mod common;

use common::{
    sandbox::{Finished, Sandbox},
    trials::{Named, named, trial_on},
};
use libtest_mimic::Arguments;

/// Each takes what `--engine` needs for Node.
const TESTS: Named<fn(&Sandbox, &str)> = named![
    a_runtime_that_sleeps_while_work_is_ready_fails,
    a_runtime_that_spins_while_work_is_ready_fails,
    delays_that_are_ignored_now_and_then_fail,
    a_real_stall_is_excused,
    a_stall_that_times_a_socket_out_is_excused,
    a_wrapper_is_run_with_its_flags_folder_and_variables,
    a_missing_package_is_an_error,
    an_uncaught_error_is_shown_with_its_line,
    a_program_may_make_a_folder,
    programs_may_share_a_scratch_file,
    a_program_that_writes_files_can_still_fail,
    the_time_zone_reaches_the_runtime,
];

fn main() {
    let mut trials = Vec::new();
    for &(name, test) in TESTS {
        trials.push(trial_on("node", name, move |node| test(&Sandbox::new(), node)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// What `--engine` needs for Node with `fault` as its preload.
fn faulty(sandbox: &Sandbox, node: &str, fault: &str) -> String {
    sandbox
        .write("fault.cjs", fault)
        .write("engines.yaml", "engines: {faulty: {base: node, preload: fault.cjs}}");
    node.replacen("node", "faulty", 1)
}

const IMMEDIATE_AND_TIMER: &str = "setTimeout(() => console.log('timer'), 2000);
setImmediate(() => setImmediate(() => console.log('immediate')));";

fn a_runtime_that_sleeps_while_work_is_ready_fails(sandbox: &Sandbox, node: &str) {
    let engine = faulty(sandbox, node, "globalThis.setImmediate = (callback) => setTimeout(callback, 1050);");
    sandbox.case("a.yaml", IMMEDIATE_AND_TIMER, "[immediate, timer]");
    // Only Linux says when a process sleeps.
    let status = if cfg!(target_os = "linux") { 1 } else { 2 };
    sandbox.run(&format!("run a.yaml -e {engine} --timeout 30"), status).says("stall of");
}

/// The timer is far off, so that even a small share of a processor shows the spin. The model's own time
/// counts as work that the program may need, and on the embedded executor that is next to none.
fn a_runtime_that_spins_while_work_is_ready_fails(sandbox: &Sandbox, node: &str) {
    let fault = "globalThis.setImmediate = (callback) => {
          globalThis.setImmediate = (later) => setTimeout(later);
          const start = Date.now();
          while (Date.now() - start < 5050);
          setTimeout(callback);
        };";
    let engine = faulty(sandbox, node, fault);
    sandbox.case("a.yaml", &IMMEDIATE_AND_TIMER.replace("2000", "5000"), "[immediate, timer]");
    let status = if cfg!(target_os = "linux") { 1 } else { 2 };
    sandbox.run(&format!("run a.yaml -e {engine} --timeout 60 --executor embedded"), status).says("stall of");
}

fn delays_that_are_ignored_now_and_then_fail(sandbox: &Sandbox, node: &str) {
    let counter = sandbox.write("runs", "").path("runs");
    let fault = format!(
        "const fs = require('fs');
        fs.appendFileSync({counter:?}, 'x');
        const real = setTimeout;
        if (fs.statSync({counter:?}).size === 3) globalThis.setTimeout = (callback) => real(callback);"
    );
    let engine = faulty(sandbox, node, &fault);
    let source = "const far = setTimeout(() => console.log('far'), 60000);
        setTimeout(() => { console.log('near'); clearTimeout(far); });";
    sandbox.write("a.cjs", source).run(&format!("run a.cjs -e {engine} --repeat 4"), 1).says("1 of 4");
}

/// A Node whose process is stopped for `seconds`, as a busy machine would stop it, whenever it sets a timer with no delay.
fn stalling(sandbox: &Sandbox, node: &str, seconds: f32) -> String {
    let fault = format!(
        "const real = setTimeout;
        globalThis.setTimeout = (callback, delay) => {{
          if (!delay) require('child_process').execSync(`kill -STOP ${{process.pid}}; sleep {seconds}; kill -CONT ${{process.pid}}`);
          return real(callback, delay);
        }};"
    );
    faulty(sandbox, node, &fault)
}

fn a_real_stall_is_excused(sandbox: &Sandbox, node: &str) {
    let engine = stalling(sandbox, node, 0.3);
    sandbox
        .write("a.cjs", "setTimeout(() => console.log('far'), 250); setTimeout(() => console.log('near'));");
    let run = sandbox.run(&format!("run a.cjs -e {engine} --format json"), 2);
    assert_eq!(run.says("stall").results(&["verdict"]), ["inconclusive"]);
}

fn a_stall_that_times_a_socket_out_is_excused(sandbox: &Sandbox, node: &str) {
    let engine = stalling(sandbox, node, 3.1);
    let program = "const net = require('net');
        const server = net.createServer((socket) => socket.resume()).listen(0, '127.0.0.1', () => {
          const client = net.connect(server.address().port, '127.0.0.1', () => {
            client.setTimeout(3000, () => console.log('timeout'));
            setTimeout(() => { client.destroy(); server.close(); });
          });
        });";
    sandbox.write("a.cjs", program);
    let run = sandbox.run(&format!("run a.cjs -e {engine} --timeout 6 --format json"), 2);
    assert_eq!(run.says("stall").results(&["verdict"]), ["inconclusive"]);
}

fn a_wrapper_is_run_with_its_flags_folder_and_variables(sandbox: &Sandbox, node: &str) {
    let binary = node.split_once('=').map_or("node", |(_, path)| path);
    sandbox.script("wrapper", &format!("'{binary}' --require \"./$PRELOAD\" \"$@\""));
    sandbox.write("right.cjs", "").write("wrong.cjs", "process.nextTick = setImmediate;");
    let case = "files: {line.txt: tick}
source: |
  Promise.resolve().then(() => console.log('then'));
  process.nextTick(console.log, require('fs').readFileSync('line.txt', 'utf8'));
expect: {node: [tick, then]}";
    sandbox.write("a.yaml", case);
    for (preload, status) in [("right.cjs", 0), ("wrong.cjs", 1)] {
        Finished::expecting(status, sandbox.command("run a.yaml -e node=./wrapper").env("PRELOAD", preload));
    }
}

fn a_missing_package_is_an_error(sandbox: &Sandbox, node: &str) {
    sandbox.write("a.mjs", "import 'left-out';").write("b.cjs", "console.log('a'); require('left-out');");
    for file in ["a.mjs", "b.cjs"] {
        sandbox.run(&format!("run {file} -e {node}"), 2).says("cannot load a module").says("left-out");
    }
}

fn an_uncaught_error_is_shown_with_its_line(sandbox: &Sandbox, node: &str) {
    let source = "console.log('a');\nsetTimeout(() => { throw new RangeError('too far'); });";
    sandbox
        .case("a.yaml", source, "[a]")
        .run(&format!("run a.yaml -e {node}"), 1)
        .says("RangeError: too far (main.cjs:2)");
    let bare = sandbox.write("b.cjs", source).run(&format!("run b.cjs -e {node} --format json"), 0);
    assert_eq!(bare.json()["results"][0]["observed"][0]["error"], "RangeError: too far (b.cjs:2)");
}

fn a_program_may_make_a_folder(sandbox: &Sandbox, node: &str) {
    let source = "const fs = require('fs');
        if (fs.existsSync('cache')) console.log('found');
        else fs.mkdir('cache', () => console.log('made'));";
    let run = sandbox.write("a.cjs", source).run(&format!("run a.cjs -e {node} --repeat 2 --format json"), 0);
    let observed = &run.json()["results"][0]["observed"];
    assert_eq!([&observed[0]["log"][0], &observed[1]["log"][0]], ["made", "found"]);
}

fn programs_may_share_a_scratch_file(sandbox: &Sandbox, node: &str) {
    for name in ["a", "b", "c"] {
        let source = format!(
            "const fs = require('fs');
            fs.writeFileSync('scratch', '{name}');
            setTimeout(() => {{ console.log(fs.readFileSync('scratch', 'utf8')); fs.unlinkSync('scratch'); }}, 200);"
        );
        sandbox.write(&format!("c/{name}.cjs"), source);
    }
    let run = sandbox.run(&format!("run c -e {node} --jobs 3 --format json"), 0);
    assert_eq!(run.results(&["verdict"]), ["pass"; 3]);
}

fn a_program_that_writes_files_can_still_fail(sandbox: &Sandbox, node: &str) {
    let engine = faulty(sandbox, node, "globalThis.queueMicrotask = (callback) => callback();");
    let source = "require('fs').mkdirSync('out'); queueMicrotask(() => console.log('b')); console.log('a');";
    sandbox.write("a.cjs", source).run(&format!("run a.cjs -e {engine}"), 1).says("[b, a]");
}

fn the_time_zone_reaches_the_runtime(sandbox: &Sandbox, node: &str) {
    sandbox.write("a.cjs", "console.log(new Date(0).getTimezoneOffset())");
    let mut command = sandbox.command(&format!("run a.cjs -e {node} --format json"));
    let run = Finished::of(command.env("TZ", "Asia/Kolkata"));
    assert_eq!(run.says("\"-330\"").results(&["verdict"]), ["pass"]);
}
