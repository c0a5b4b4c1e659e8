//! What every run finds the same about the program's files.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use rustc_hash::FxHashMap;

use super::{exports::Exports, resolution::Resolver};

pub(super) struct Loader {
    pub resolver: Resolver,
    pub exports: Mutex<FxHashMap<PathBuf, Arc<Exports>>>,
    pub has_module_syntax: Mutex<FxHashMap<PathBuf, bool>>,
}

impl Loader {
    pub fn new(resolver: Resolver) -> Loader {
        Loader { resolver, exports: Mutex::default(), has_module_syntax: Mutex::default() }
    }
}
