//! Nothing outlives us. Shutting down is for good, so this has a test binary of its own.

#[path = "common/waiting.rs"]
mod waiting;

use std::{
    env,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use loopcheck_runtimes::{child::Child, scratch::Scratch};
use waiting::wait_until;

/// A shell with a child of its own. Both hold the standard output that they are given.
fn family() -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", "sleep 600 & echo started; wait"]);
    command
}

#[test]
fn shutdown_ends_everything_and_lets_nothing_start() {
    let scratch = Scratch::new().unwrap();
    let mut child = Child::spawn(family().stdout(Stdio::piped())).unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    thread::spawn(loopcheck_runtimes::shutdown).join().unwrap();
    assert_eq!(output.read(&mut [0]).unwrap(), 0);
    assert!(!scratch.path().exists());
    assert!(Scratch::new().is_err() && Child::spawn(&mut family()).is_err());
}

/// Runs itself as the victim, whose output closes only when all that it started has gone.
#[test]
fn being_killed_ends_everything() {
    if env::var_os("VICTIM").is_some() {
        let scratch = Scratch::new().unwrap();
        let _child = Child::spawn(&mut family()).unwrap();
        println!("\nfolder {}", scratch.path().display());
        return thread::sleep(Duration::from_secs(600));
    }
    let mut victim = Command::new(env::current_exe().unwrap());
    victim.args(["being_killed", "--nocapture"]).env("VICTIM", "1").stdout(Stdio::piped());
    let mut victim = victim.spawn().unwrap();
    let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
    let folder = lines.find_map(|line| line.strip_prefix("folder ").map(String::from)).unwrap();
    assert!(Path::new(&folder).is_dir());
    victim.kill().unwrap();
    victim.wait().unwrap();
    lines.for_each(drop);
    wait_until("the folder is removed", || !Path::new(&folder).exists());
}
