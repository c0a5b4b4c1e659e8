//! Work that waits in unusual places.

use loopcheck::{Executor, Program};
use loopcheck_reports::trace_table;

use crate::support::Setting;

pub fn a_message_to_a_closed_port_is_not_queued(setting: &Setting) {
    let source = "const { port1, port2 } = new MessageChannel();
        port1.on('close', () => { port2.postMessage('late'); console.log('closed'); });
        port1.close();";
    let trace = setting.model().trace(source, &["closed"]);
    assert!(trace.steps.iter().all(|step| !step.say.contains("the message")));
}

pub fn a_port_whose_peer_has_closed_waits_to_close(setting: &Setting) {
    let source = "const { port1, port2 } = new MessageChannel();
        port2.on('message', () => {}).on('close', () => console.log('closed'));
        port1.close();";
    assert_waits_and_runs(setting, source, "the `close` event of the port", "close");
}

pub fn an_interval_of_node_10_waits_for_each_turn(setting: &Setting) {
    let node_10 =
        Setting { host: "node@10".parse().unwrap(), executor: Executor::Embedded, ..setting.clone() };
    let source =
        "let turns = 0;\nconst id = setInterval(() => { if (++turns === 3) clearInterval(id); }, 20);";
    assert_waits_and_runs(&node_10, source, "interval", "timers");
}

pub fn a_cancelled_connection_waits_for_the_close_phase(setting: &Setting) {
    let source = with_server("", "process.nextTick(() => socket.destroy());");
    assert_waits_and_runs(setting, &source, "the end of connecting", "close");
}

pub fn a_read_waits_beside_a_shutdown(setting: &Setting) {
    let source = with_server("socket.write('a');", "socket.once('data', () => socket.end());");
    assert_waits_and_runs(setting, &source, "a read of the socket", "poll");
    let source = with_server("socket.end('a');", "socket.on('connect', () => socket.end('b'));");
    assert_waits_and_runs(setting, &source, "the shutdown of the socket", "poll");
}

pub fn each_part_of_a_long_write_waits(setting: &Setting) {
    let source = with_server("", "socket.end(Buffer.alloc(2_600_000));");
    assert_waits_and_runs(setting, &source, "more of a long write", "poll");
}

/// A program with one connection, whose two ends each run some code on their `socket`.
fn with_server(on_server: &str, on_client: &str) -> String {
    format!(
        "const net = require('net');
        const server = net.createServer((socket) => {{
          socket.on('error', () => {{}}).resume();
          {on_server}
        }}).listen(0, '127.0.0.1', () => {{
          const socket = net.connect(server.address().port, '127.0.0.1');
          socket.on('error', () => {{}}).on('close', () => server.close()).resume();
          {on_client}
        }});"
    )
}

/// Besides the consistency of every trace: a callback with `noun` in its name runs straight from `queue_name`.
#[track_caller]
fn assert_waits_and_runs(setting: &Setting, source: &str, noun: &str, queue_name: &str) {
    // The first schedules have all that a trace can show.
    let model = setting.model_within(loopcheck::Limits { schedules: 10, ..setting.limits() });
    let logs = model.logs(&Program::script(source));
    let trace = logs.traces.first().unwrap_or_else(|| panic!("no trace: {:?}", logs.status));
    let runs_from_queue = trace.steps.array_windows().any(|[before, step]| {
        let queue = before.queues.iter().find(|queue| queue.name == queue_name).unwrap();
        step.stack.first().is_some_and(|running| running.contains(noun) && queue.items.contains(running))
    });
    assert!(runs_from_queue, "{}", trace_table(trace));
}

pub fn intersection_observers_wait_within_their_task(setting: &Setting) {
    let source = "for (const name of ['a', 'b']) {
        new IntersectionObserver(() => console.log(name)).observe(document.querySelector('div'));
    }";
    let logs =
        setting.model().logs(&Program { html: "<div>box</div>".to_owned(), ..Program::script(source) });
    let mut queues = logs.traces[0].steps.iter().flat_map(|step| &step.queues);
    assert!(queues.any(|queue| queue.name == "intersections" && queue.items.len() == 2));
}
