//! Exploring has no effect on the world.

use std::{
    fs,
    io::ErrorKind,
    net::{TcpListener, UdpSocket},
    os::unix::net::UnixListener,
    path::Path,
    process::Stdio,
};

use walkdir::WalkDir;

use crate::{
    common::processes::{signal, wait_until},
    support::{Node, files_in},
};

/// Every file under `folder`, with its bytes and its metadata.
fn snapshot(folder: &Path) -> Vec<String> {
    let describe = |entry: walkdir::DirEntry| {
        let metadata = entry.metadata().unwrap();
        let bytes = metadata.is_file().then(|| fs::read(entry.path()).unwrap());
        format!(
            "{:?} {:?} {:?} {bytes:?}",
            entry.path(),
            metadata.modified().unwrap(),
            metadata.permissions()
        )
    };
    WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| describe(entry.unwrap())).collect()
}

pub fn every_route_out_is_refused_by_name(node: &Node) {
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let unix = UnixListener::bind(node.path("socket")).unwrap();
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let send = format!("require('dgram').createSocket('udp4').send('x', {udp_port}, '127.0.0.1')");
    let resolve = format!(
        "const resolver = new (require('dns').Resolver)(); resolver.setServers(['127.0.0.1:{udp_port}']); resolver.resolve4('localhost', () => {{}})"
    );
    let mut routes = vec![
        ("require('child_process').execSync('touch made')", "a child process"),
        ("require('child_process').spawn('touch', ['made'])", "a child process"),
        ("require('child_process').fork(__filename)", "("),
        ("process.binding('spawn_sync').spawn({})", "a child process"),
        ("new (require('worker_threads').Worker)('', { eval: true })", "a worker thread"),
        ("require('module').register('data:text/javascript,')", "a worker thread"),
        ("process.dlopen({}, './addon.node')", "a native addon"),
        ("process.kill(process.pid, 0)", "`process.kill`"),
        ("process.abort()", "`process.abort`"),
        ("process.setuid(process.getuid())", "`process.setuid`"),
        ("process.report.writeReport('made')", "a diagnostic report"),
        ("process.report.reportOnFatalError = true", "a diagnostic report"),
        ("require('v8').writeHeapSnapshot('made')", "a heap snapshot"),
        ("require('v8').setFlagsFromString('--logfile=made')", "setFlagsFromString"),
        ("require('trace_events').createTracing({ categories: ['node'] }).enable()", "trace_events"),
        ("require('inspector').open(0)", "the inspector"),
        ("new (require('inspector').Session)().connect()", "the inspector"),
        ("require('os').setPriority(19)", "setPriority"),
        ("new (require('wasi').WASI)({ version: 'preview1', preopens: { '/': '.' } })", "WASI"),
        ("require('fs').watch('.')", "watching a file"),
        ("require('fs').watchFile('.', () => {})", "watching a file"),
        ("require('fs').readFileSync('socket')", "not a plain file"),
        ("require('fs').readFileSync(0)", "standard input"),
        ("require('fs').openAsBlob(__filename)", "openAsBlob"),
        ("Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0)", "waitAsync"),
        (&send, "a UDP socket"),
        (&resolve, "DNS"),
    ];
    let has = |test: &str| node.run_plainly(&node.write("probe.cjs", test)).code == Some(0);
    if has("require('node:sqlite')") {
        routes.push(("new (require('node:sqlite').DatabaseSync)('made')", "SQLite"));
    }
    if has("process.execve.name") {
        routes.push(("process.execve('/bin/true')", "`process.execve`"));
    }
    let mut files = Vec::new();
    for (index, (source, _)) in routes.iter().enumerate() {
        files.push(format!("{index}.cjs"));
        node.write(&files[index], &format!("try {{\n{source};\n}} catch {{}}"));
    }
    // These may be refused, or answered from memory.
    let unseen = [
        format!("require('net').connect({tcp_port}, '127.0.0.1').end('x')"),
        format!("fetch('http://127.0.0.1:{tcp_port}/')"),
        "require('net').connect('socket').end('x')".to_owned(),
        "require('net').createServer().listen('made').unref()".to_owned(),
        "require('module').enableCompileCache?.('made'); require('./probe.cjs')".to_owned(),
        "require('internal/test/binding')".to_owned(),
    ];
    for (index, source) in unseen.iter().enumerate() {
        files.push(format!("unseen-{index}.cjs"));
        node.write(&format!("unseen-{index}.cjs"), source);
    }

    let before = snapshot(&node.path("."));
    let arguments: Vec<&str> = ["explore"].into_iter().chain(files.iter().map(String::as_str)).collect();
    let answers = node.loopcheck(&arguments).stdout;
    for (index, (source, name)) in routes.iter().enumerate() {
        let answer = answers.lines().find(|line| line.starts_with(&format!("{index}.cjs "))).unwrap();
        let is_refused = answer.contains("unsupported: ")
            && answer.contains(name)
            && answer.contains(&format!("({index}.cjs:2)"));
        assert!(is_refused, "{source}\n{answer}");
    }
    assert!(answers.contains("Cannot find module 'internal/test/binding'"), "{answers}");
    assert_eq!(snapshot(&node.path(".")), before);
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).and(unix.set_nonblocking(true)).unwrap();
    let contacts = [tcp.accept().err(), udp.recv(&mut [0]).err(), unix.accept().err()];
    assert_eq!(contacts.map(|error| error.map(|error| error.kind())), [Some(ErrorKind::WouldBlock); 3]);
}

pub fn writes_stay_in_memory(node: &Node) {
    node.write("kept/old.txt", "old");
    let vandal = "
        const fs = require('node:fs');
        fs.appendFileSync('kept/old.txt', ' and new');
        fs.chmodSync('kept/old.txt', 0o600);
        fs.renameSync('kept', 'moved');
        console.log(fs.readFileSync('moved/old.txt', 'utf8'));
        fs.rmSync('moved', { recursive: true });
        fs.createWriteStream(__filename).end('gone');";
    node.write("vandal.cjs", vandal);
    let before = snapshot(&node.path("."));
    node.loopcheck(&["explore", "vandal.cjs"]).exits_with(0).says("[old and new]");
    for program in files_in("real_node/fixtures") {
        node.loopcheck(&["explore", program.to_str().unwrap(), "--host", &node.host.to_string()])
            .exits_with(0)
            .says("1 ordinary log");
    }
    assert_eq!(snapshot(&node.path(".")), before);
}

/// The live processes whose working folder is `folder`. Linux only.
fn processes_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir("/proc").unwrap().flatten();
    let inside =
        entries.filter(|entry| fs::read_link(entry.path().join("cwd")).is_ok_and(|cwd| cwd == folder));
    inside.filter_map(|entry| fs::read_to_string(entry.path().join("cmdline")).ok()).collect()
}

pub fn no_process_outlives_a_search(node: &Node) {
    if !cfg!(target_os = "linux") {
        return;
    }
    node.write("stuck.cjs", "setTimeout(() => {}); setImmediate(() => { for (;;); });");
    let folder = node.path(".").canonicalize().unwrap();
    let nodes =
        || processes_in(&folder).into_iter().filter(|command| command.contains("--single-threaded")).count();
    for (timeout, sent) in [("600", Some(libc::SIGINT)), ("600", Some(libc::SIGKILL)), ("1", None)] {
        let mut command = node.command(&["explore", "stuck.cjs", "--timeout", timeout]);
        let mut explore = command
            .env("TMPDIR", node.path("tmp"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        if let Some(sent) = sent {
            wait_until("Node has forked", || nodes() >= 3);
            signal(explore.id(), sent);
        }
        explore.wait().unwrap();
        assert!(sent == Some(libc::SIGKILL) || nodes() == 0, "a Node outlived the command");
        wait_until("every process ends", || processes_in(&folder).is_empty());
        assert_eq!(fs::read_dir(node.path("tmp")).unwrap().count(), 0);
    }
}
