//! Signals, to the command and to its workers. Linux only, since children are found in `/proc`.

use std::{fs, process::Child};

use crate::{
    common::processes::{signal, wait_until},
    sandbox::{Finished, Sandbox, TICK},
};

/// Half a second of processor time, which is far more than starting and parsing take.
const BUSY_TICKS: u64 = 50;

struct Process {
    id: u32,
    parent: u32,
    user_ticks: u64,
}

/// The live processes. A zombie is not live. The fields are described in proc_pid_stat(5).
fn processes() -> Vec<Process> {
    let read = |folder: fs::DirEntry| {
        let id = folder.file_name().to_str()?.parse().ok()?;
        let stat = fs::read_to_string(folder.path().join("stat")).ok()?;
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let process = Process { id, parent: fields[1].parse().ok()?, user_ticks: fields[11].parse().ok()? };
        (fields[0] != "Z").then_some(process)
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(read).collect()
}

fn children_of(parent: &Child) -> impl Iterator<Item = Process> {
    processes().into_iter().filter(|process| process.parent == parent.id())
}

/// Waits until a worker is inside [`STUCK`]. Its first question is only whether the program parses.
fn stuck_worker_of(parent: &Child) -> u32 {
    let find = || children_of(parent).find(|child| child.user_ticks >= BUSY_TICKS);
    wait_until("a worker is stuck", || find().is_some());
    find().unwrap().id
}

const STUCK: &str = "/^(a+)+$/.test('a'.repeat(64) + 'b');";

#[test]
fn a_signal_keeps_the_results_so_far_and_leaves_nothing_behind() {
    for (number, status) in [(libc::SIGINT, 130), (libc::SIGTERM, 143)] {
        let sandbox = Sandbox::new();
        let flag = sandbox.path("stuck");
        sandbox.fake(
            "1",
            &format!("grep -q stuck \"$1\" && touch '{}' && exec sleep 600; echo a; echo b", flag.display()),
        );
        sandbox.case("c/1.yaml", TICK, "[a, b]").case("c/2.yaml", "'stuck'", "[]");
        let run = sandbox.start("run c -e fake -j 1 --timeout 600 --format json");
        wait_until("the second case starts", || flag.exists());
        let children: Vec<_> = children_of(&run).map(|child| child.id).collect();
        assert!(children.len() >= 2, "a worker and the engine: {children:?}");
        signal(run.id(), number);

        let finished = Finished::from(run.wait_with_output().unwrap());
        assert_eq!(finished.code, Some(status));
        assert_eq!(finished.says("interrupted").results(&["case", "verdict"]), ["1 pass"]);
        assert_eq!(finished.json()["interrupted"], true);
        wait_until("the children end", || processes().iter().all(|process| !children.contains(&process.id)));
        assert_eq!(fs::read_dir(sandbox.path("tmp")).unwrap().count(), 0);
    }
}

#[test]
fn a_busy_worker_ends_even_if_its_parent_is_killed_outright() {
    let sandbox = Sandbox::new();
    let mut explore =
        sandbox.write("a.cjs", STUCK).start("explore a.cjs --host node --executor embedded --timeout 600");
    let worker = stuck_worker_of(&explore);
    explore.kill().unwrap();
    explore.wait().unwrap();
    wait_until("the worker ends", || processes().iter().all(|process| process.id != worker));
}

#[test]
fn a_worker_that_dies_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cjs", STUCK).write("b.cjs", TICK);
    let explore =
        sandbox.start("explore a.cjs b.cjs --host node --executor embedded -j 1 --timeout 600 --format json");
    signal(stuck_worker_of(&explore), libc::SIGKILL);
    let answers = Finished::from(explore.wait_with_output().unwrap()).says("the model crashed").json_lines();
    assert_eq!([&answers[0]["status"], &answers[1]["status"]], ["incomplete", "complete"]);
}
