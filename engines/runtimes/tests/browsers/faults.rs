//! Browsers that fail, what they leave behind, and browsers behind a WebDriver address.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use libtest_mimic::{Failed, Trial};
use loopcheck_core::{Engine, Program, RunError};
use loopcheck_runtimes::{
    Config,
    child::{Child, Usage},
    open,
    scratch::Scratch,
};

use crate::{
    assert_log, attempt,
    common::{Check, checks, spec, waiting::wait_until},
    runaways, user,
};

pub const ON_CHROMIUM: &[Check] = checks![
    a_failed_start_costs_no_case,
    a_browser_that_never_starts_is_tried_three_times,
    a_crash_costs_one_case_and_leaves_nothing
];

/// Chromium behind a script that runs `prelude`, with `$HERE` as a folder for notes.
fn wrapped(folder: &Path, prelude: &str) -> Box<dyn Engine> {
    let given = spec("chromium").and_then(|spec| Some(PathBuf::from(spec.split_once('=')?.1)));
    let names = ["chromium-headless-shell", "chromium", "google-chrome"];
    let real = given
        .or_else(|| names.into_iter().find_map(|name| which::which(name).ok()))
        .expect("Chromium is on PATH");
    let text =
        format!("HERE={folder:?}\nif [ \"$1\" != --version ]; then {prelude}; fi\nexec {real:?} \"$@\"");
    open_script(folder, &text).unwrap()
}

/// Opens a shell script as Chromium. Another process makes the file: if this one did, a fork on another
/// thread could hold it open for writing, and running it would fail as "text file busy".
fn open_script(folder: &Path, text: &str) -> Result<Box<dyn Engine>, String> {
    let (draft, script) = (folder.join("draft"), folder.join("browser"));
    fs::write(&draft, format!("#!/bin/sh\n{text}\n")).unwrap();
    assert!(Command::new("install").arg(draft).arg(&script).status().unwrap().success());
    open(&format!("chromium={}", script.display()), &Config::default()).map_err(|error| error.to_string())
}

fn hello() -> Program {
    Program::script("console.log('hello')")
}

fn a_failed_start_costs_no_case(_: &dyn Engine) {
    let scratch = Scratch::new().unwrap();
    let engine = wrapped(scratch.path(), r#"if mkdir "$HERE/once"; then exit 3; fi"#);
    assert_log(&*engine, &hello(), &["hello"]);
    assert!(scratch.path().join("once").exists());
}

fn a_browser_that_never_starts_is_tried_three_times(_: &dyn Engine) {
    let scratch = Scratch::new().unwrap();
    let engine = wrapped(scratch.path(), r#"echo >> "$HERE/starts"; printf 'no display \377\n'; exit 3"#);
    for _ in 0..2 {
        let result = attempt(&*engine, &hello(), 0);
        assert!(matches!(&result, Err(RunError::Failed(why)) if why.contains("no display")), "{result:?}");
    }
    assert_eq!(fs::read_to_string(scratch.path().join("starts")).unwrap().lines().count(), 3);
}

fn a_crash_costs_one_case_and_leaves_nothing(_: &dyn Engine) {
    let scratch = Scratch::new().unwrap();
    let engine = wrapped(scratch.path(), r#"printf '%s %s' $$ "$HOME" > "$HERE/note""#);
    let started = || {
        assert_log(&*engine, &hello(), &["hello"]);
        let note = fs::read_to_string(scratch.path().join("note")).unwrap();
        let (group, home) = note.split_once(' ').unwrap();
        (group.parse::<u32>().unwrap(), PathBuf::from(home))
    };

    let first = started();
    let result = thread::scope(|scope| {
        let idle = Usage::of_group(first.0).cpu;
        let run = scope.spawn(|| attempt(&*engine, &Program::script("while (Date.now());"), 0));
        wait_until("the program spins", || Usage::of_group(first.0).cpu > idle + Duration::from_millis(400));
        // SAFETY: `killpg` takes no pointers, and the group is our own browser's.
        unsafe { libc::killpg(first.0.cast_signed(), libc::SIGKILL) };
        run.join().unwrap()
    });
    assert!(matches!(&result, Err(RunError::Failed(why)) if why.contains("crashed")), "{result:?}");

    let second = started();
    assert!(second.1.exists() && Usage::of_group(second.0).memory_mb > 0);
    drop(engine);
    for (group, home) in [first, second] {
        assert!(!home.exists());
        wait_until("the browser has gone", || Usage::of_group(group).memory_mb == 0);
    }
}

/// The checks that open their own engine, or need no browser.
pub fn trials() -> [Trial; 3] {
    let has_driver = which::which("chromedriver").is_ok();
    let is_wanted = spec("chromium").is_some() && has_driver || spec("chromedriver").is_some();
    [
        Trial::test("webdriver::chromedriver_runs_programs", chromedriver_runs_programs)
            .with_ignored_flag(!is_wanted),
        Trial::test("webdriver::a_bad_address_is_explained", a_bad_address_is_explained),
        Trial::test("a_browser_that_cannot_run_says_why", a_browser_that_cannot_run_says_why),
    ]
}

fn chromedriver_runs_programs() -> Result<(), Failed> {
    let scratch = Scratch::new()?;
    let mut command = Command::new("chromedriver");
    command.arg("--port=0").env("TMPDIR", scratch.path()).env("HOME", scratch.path());
    let mut server = Child::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null()))?;
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map_while(Result::ok);
    let port = lines
        .find_map(|line| Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned()));

    let engine =
        open(&format!("webdriver=http://127.0.0.1:{}/", port.ok_or("no port")?), &Config::default())?;
    assert!(engine.info().version.starts_with("chrome"), "{:?}", engine.info());
    user::clicks_and_keys_are_real(&*engine);
    user::a_hidden_page_is_throttled(&*engine);
    runaways::a_hung_callback_keeps_all_that_it_printed(&*engine);
    assert_log(&*engine, &hello(), &["hello"]);
    Ok(())
}

fn a_browser_that_cannot_run_says_why() -> Result<(), Failed> {
    let [first, second] = [Scratch::new()?, Scratch::new()?];
    let error =
        open_script(first.path(), "echo libnss3.so is missing >&2; exit 127").err().ok_or("it opened")?;
    assert!(error.contains("/browser` gave no version") && error.contains("libnss3.so"), "{error}");

    let closes_its_pipe = r#"[ "$1" = --version ] && exec echo Chromium 1.0; exec sleep 600 3>&- 4>&-"#;
    let result = attempt(&*open_script(second.path(), closes_its_pipe)?, &hello(), 0);
    assert!(
        matches!(&result, Err(RunError::Failed(why)) if why.contains("closed its connection")),
        "{result:?}"
    );
    Ok(())
}

fn a_bad_address_is_explained() -> Result<(), Failed> {
    let server = TcpListener::bind("127.0.0.1:0")?;
    let address = server.local_addr()?;
    let error =
        |url: String| open(&format!("webdriver={url}"), &Config::default()).err().unwrap().to_string();
    assert!(error(format!("https://{address}")).contains("https is not supported"));
    let hangs_up = thread::spawn(move || drop(server.accept()));
    assert!(error(format!("http://{address}")).contains("WebDriver did not answer"));
    hangs_up.join().unwrap();
    Ok(())
}
