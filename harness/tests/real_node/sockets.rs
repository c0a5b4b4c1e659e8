//! The program's own clients and servers.

use loopcheck::Program;
use loopcheck_core::{Completeness, Divergence, Judgement};

use crate::support::{Node, files_in, set_of};

/// A program with one connection. The two pieces of code see its ends as `socket` and `client`.
fn connected(on_connection: &str, on_client: &str) -> String {
    format!(
        "const net = require('node:net');
        const server = net.createServer((socket) => {{ server.close(); {on_connection} }});
        server.listen(0, '127.0.0.1', () => {{
            const client = net.connect(server.address().port, '127.0.0.1');
            {on_client}
        }});"
    )
}

fn judge(node: &Node, source: &str, log: &[&str]) -> Judgement {
    let log: Vec<_> = log.iter().map(|line| (*line).to_owned()).collect();
    node.model.allows(&Program::script(source), node.host, &log, None).unwrap()
}

pub fn what_node_prints_is_the_only_ordinary_log(node: &Node) {
    for program in files_in("real_node/sockets/fixtures") {
        let plain = node.run_plainly(&program);
        assert!(plain.code == Some(0) && !plain.stdout.is_empty(), "{}: {}", program.display(), plain.stderr);
        let log = plain.stdout.lines().collect::<Vec<_>>().join(",");
        let source = std::fs::read_to_string(&program).unwrap();
        assert_eq!(node.logs(&source), set_of(&[&log]), "{}", program.display());
    }
}

pub fn nagles_algorithm_may_hold_a_second_write_past_a_timer(node: &Node) {
    let program = |no_delay: bool| {
        connected(
            "socket.on('data', (data) => { console.log(String(data)); if (data.includes('b')) socket.destroy(); }).write('go');",
            &format!(
                "client.setNoDelay({no_delay}).on('data', () => {{ client.write('a'); client.write('b'); setTimeout(console.log, 20, 'timer'); }});"
            ),
        )
    };
    assert_eq!(node.logs(&program(true)), set_of(&["ab,timer"]));
    assert_eq!(node.logs(&program(false)), set_of(&["ab,timer", "a,b,timer", "a,timer,b"]));
}

pub fn a_long_write_waits_for_the_reader_and_forbids_nothing(node: &Node) {
    let source = connected(
        "let total = 0;
        socket.pause().on('data', (data) => total += data.length).on('end', () => console.log(total));
        setTimeout(() => { console.log('reading'); socket.resume(); }, 20);",
        "client.resume().end(Buffer.alloc(50_000_000), () => console.log('written'));",
    );
    node.allows_plain_run(&node.write("long.cjs", &source)).exits_with(0).says("permitted");
    let one_chunk = connected(
        "socket.on('data', (data) => console.log(data.length));",
        "client.end(Buffer.alloc(70_000));",
    );
    assert!(matches!(judge(node, &one_chunk, &["32768", "37232"]), Judgement::Inconclusive { .. }));
}

pub fn a_long_write_to_a_peer_that_has_gone_fails(node: &Node) {
    let source = connected(
        "socket.on('error', (error) => console.log(error.code));
        server.emit('accepted', socket);",
        "Promise.all([require('node:events').once(server, 'accepted'), require('node:events').once(client, 'connect')]).then(([[socket]]) => {
            client.destroy();
            socket.write(Buffer.alloc(50_000_000));
        });",
    );
    let program = node.write("gone.cjs", &source);
    assert_eq!(node.run_plainly(&program).stdout, "EPIPE\n");
    node.allows_plain_run(&program).exits_with(0).says("permitted");
}

pub fn a_spy_on_a_handle_sees_only_the_calls_of_node(node: &Node) {
    let spy = "client._handle.setNoDelay = () => console.log('spied'); client.resume().on('end', () => console.log('end'));";
    assert_eq!(node.logs(&connected("socket.end();", spy)), set_of(&["end"]));
}

pub fn an_idle_connection_times_out_but_not_by_a_stall_alone(node: &Node) {
    let source = "
        const http = require('node:http');
        const server = http.createServer((request, response) => {
            request.socket.on('close', () => console.log('closed'));
            response.end();
        }).listen(0, '127.0.0.1', () => {
            http.get({ host: '127.0.0.1', port: server.address().port }, (response) => response.resume());
            setTimeout(console.log, 1000, 'one second');
            setTimeout(console.log, 9000, 'nine seconds');
        });";
    assert_eq!(node.logs(source), set_of(&["one second,closed,nine seconds"]));
    let exploration = node.explore(source);
    assert!(exploration.status == Completeness::Complete && exploration.footprint.stays_open);
    assert!(matches!(
        judge(node, source, &["closed", "one second", "nine seconds"]),
        Judgement::Forbidden(Divergence { unexplored_stall_ms: Some(1500), .. })
    ));
}

/// Before Node 24, it compiles its parser on another thread.
pub fn fetch_may_take_many_turns_to_send(node: &Node) {
    let source = "
        const server = require('node:http').createServer((request, response) => {
            console.log('request');
            response.setHeader('connection', 'close').end();
            server.close();
        }).listen(0, '127.0.0.1', () => fetch(`http://127.0.0.1:${server.address().port}`));
        const wait = (turns) => (turns === 0 ? console.log('waited') : setImmediate(wait, turns - 1));
        wait(5);";
    node.allows_plain_run(&node.write("fetch.cjs", source)).exits_with(0).says("permitted");
}

pub fn an_order_that_silent_look_ups_decide_is_found(node: &Node) {
    let source = "
        const http = require('node:http');
        let left = 10;
        const server = http.createServer((request, response) => {
            console.log(request.url);
            response.end();
            if (--left === 0) server.close();
        }).listen(0, () => {
            for (let n = 0; n < 10; n++) http.get(`http://localhost:${server.address().port}/${n}`, { agent: false }, (response) => response.resume());
        });";
    let log = ["/7", "/2", "/9", "/0", "/4", "/1", "/8", "/3", "/6", "/5"];
    assert!(matches!(judge(node, source, &log), Judgement::Permitted { stall_ms: 0, .. }));
}
