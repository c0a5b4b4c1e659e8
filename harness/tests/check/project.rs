//! A folder in which to run the command, with one Node first on `PATH`.

use std::{env, ffi::OsString, ops::Deref, path::Path, process::Command};

use loopcheck_hosted::node::Installed;

use crate::sandbox::{Finished, Sandbox};

pub struct Project {
    sandbox: Sandbox,
    pub path_variable: OsString,
}

impl Deref for Project {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Project {
    pub fn new(node: &Installed) -> Project {
        let own = [node.binary.as_path(), Path::new(env!("CARGO_BIN_EXE_loopcheck"))];
        let folders = own.into_iter().filter_map(Path::parent).map(Path::to_owned);
        let path_variable =
            env::join_paths(folders.chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
        Project { sandbox: Sandbox::new(), path_variable }
    }

    /// The command, with time to spare on a loaded machine.
    pub fn command(&self, arguments: &str) -> Command {
        let (name, rest) = arguments.split_once(' ').unwrap();
        let mut command = self.sandbox.command(&format!("{name} --timeout 120 {rest}"));
        command.env("PATH", &self.path_variable).env_remove("LOOPCHECK_EXECUTOR");
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> Finished {
        Finished::expecting(code, &mut self.command(arguments))
    }

    /// Makes the packages of the races, mocha among them, this project's.
    pub fn link_packages(&self) {
        std::os::unix::fs::symlink(crate::races::folder().join("node_modules"), self.path("node_modules"))
            .unwrap();
    }
}
