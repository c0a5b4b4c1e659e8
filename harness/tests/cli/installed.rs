//! Browsers as distributions install them.

use std::fs;

use crate::sandbox::{Finished, Sandbox};

#[test]
fn chrome_comes_before_a_chromium_that_may_have_no_sandbox() {
    let sandbox = Sandbox::new();
    sandbox.script("bin/chromium", "echo Chromium 1.0");
    sandbox.script("bin/google-chrome", "echo Google Chrome 2.0");
    let listed = sandbox.command("engines --format json").env("PATH", sandbox.path("bin")).output().unwrap();
    let engines = Finished::from(listed).json()["engines"].take();
    let chromium = engines.as_array().unwrap().iter().find(|engine| engine["id"] == "chromium").unwrap();
    assert_eq!(chromium["version"], "2.0");
}

#[test]
fn a_snap_gets_its_profile_where_it_can_read_it_and_keeps_its_message_bus() {
    let sandbox = Sandbox::new();
    let tells = r#"[ "$1" = --version ] && exec echo Mozilla Firefox 1.0
        for profile; do :; done
        [ -f "$profile/user.js" ] && echo "on $DBUS_SESSION_BUS_ADDRESS in $profile""#;
    sandbox.script("snap/bin/firefox", tells);
    sandbox.script("bin/firefox", &format!(r#"exec {} "$@""#, sandbox.path("snap/bin/firefox").display()));
    sandbox.write("case.yaml", "source: console.log('a')\nexpect: [a]\n");
    let shared = sandbox.path("home/snap/firefox/common");
    for binary in ["snap/bin/firefox", "bin/firefox"] {
        let mut command = sandbox.command(&format!("run case.yaml -e firefox=./{binary}"));
        command.env("HOME", sandbox.path("home")).env("DBUS_SESSION_BUS_ADDRESS", "ours");
        Finished::from(command.output().unwrap()).says(&format!("on ours in {}/", shared.display()));
        assert_eq!(fs::read_dir(&shared).unwrap().count(), 0);
    }
}

#[test]
fn chromium_has_room_for_its_socket_however_long_the_temporary_folder_is() {
    let sandbox = Sandbox::new();
    let binds = r#"[ "$1" = --version ] && exec echo Chromium 1.0
        socket=$TMPDIR/.org.chromium.Chromium.123456/SingletonSocket
        mkdir "${socket%/*}" && [ ${#socket} -le 107 ] && echo "it fits""#;
    sandbox.script("chromium", binds);
    sandbox.write("case.yaml", "source: console.log('a')\nexpect: [a]\n");
    let long = sandbox.path(&"long".repeat(30));
    fs::create_dir(&long).unwrap();
    let run = sandbox.command("run case.yaml -e chromium=./chromium").env("TMPDIR", &long).output().unwrap();
    Finished::from(run).says("it fits");
    assert_eq!(fs::read_dir(&long).unwrap().count(), 0);
}
