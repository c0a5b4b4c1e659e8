//! A bare program as its case will hold it: away from its folder.
//!
//! A page takes along the files that its runs were served. That is never trusted to be enough: `new`
//! writes a case only if the program prints the same here as in its folder.

use loopcheck_core::Program;

use crate::{Case, Entry, InputError};

pub(super) struct Detached {
    pub program: Program,
    /// The files that the page loaded and that a case cannot hold.
    left_out: Vec<String>,
}

impl Detached {
    /// A page must have run in its folder by now.
    pub fn of(entry: &Entry) -> Result<Detached, InputError> {
        let in_place = &entry.case.program;
        let mut program = Program { path: None, ..in_place.clone() };
        let mut left_out = Vec::new();
        for name in in_place.served.names() {
            match in_place.site_file(&name).map(String::from_utf8) {
                Some(Ok(text)) if name != program.file_name() => {
                    program.files.insert(name, text);
                }
                _ => left_out.push(name),
            }
        }
        // What is compared must be what a later run reads.
        let yaml = Case { program, ..Case::default() }.to_yaml();
        let case = Case::from_yaml("its YAML", &yaml).map_err(|error| {
            InputError::new(&entry.path, format!("no case can hold this program: {error}"))
        })?;
        Ok(Detached { program: case.program, left_out })
    }

    /// The error for a program that prints something else here than in its folder.
    pub fn differs(&self, entry: &Entry) -> InputError {
        let advice = if self.left_out.is_empty() {
            "run it as it is, or write a case with `files`".to_owned()
        } else {
            format!("a case cannot hold {}, so run it as it is", self.left_out.join(", "))
        };
        InputError::new(&entry.path, format!("the log depends on the files around this program; {advice}"))
    }
}
