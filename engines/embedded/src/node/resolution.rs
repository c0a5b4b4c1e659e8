//! How Node finds a module's file.
//!
//! The resolver is a library made for bundlers, which differs from Node at the edges. Its answer is
//! taken only where the two are known to agree.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use oxc_resolver::{FileSystem, ModuleType, Resolution, ResolveError, ResolveOptions, ResolverGeneric};

use super::{
    disk::{Files, normalize},
    version::Version,
};

/// What a file's name and its package say it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Declared {
    CommonJs,
    Json,
    Module,
    /// Its source has to tell.
    Nothing,
}

pub(super) enum Unresolved {
    Missing,
    /// Why the model cannot say what Node does.
    Unknown(String),
}

#[derive(Clone, Copy)]
enum Lookup {
    Require,
    Import,
    /// As `require`, but with no extension or index file added.
    RequireExactly,
}

pub(super) struct Resolver {
    files: Files,
    version: Version,
    by_lookup: [OnceLock<ResolverGeneric<Files>>; 3],
}

impl Resolver {
    pub fn new(files: Files, version: Version) -> Resolver {
        Resolver { files, version, by_lookup: Default::default() }
    }

    pub fn resolve(
        &self,
        specifier: &str,
        referrer: &Path,
        is_import: bool,
    ) -> Result<(PathBuf, Declared), Unresolved> {
        let unknown = |why: &str| Err(Unresolved::Unknown(why.to_owned()));
        if specifier.contains('\\') || (is_import && specifier.contains('%')) {
            return unknown("it has an escape or a backslash");
        }
        let folder = referrer.parent().unwrap_or(referrer);
        let found =
            match self.look_up(specifier, folder, if is_import { Lookup::Import } else { Lookup::Require }) {
                Ok(found) => found,
                Err(ResolveError::NotFound(_)) if self.is_surely_missing(specifier, folder) => {
                    return Err(Unresolved::Missing);
                }
                Err(error) => return unknown(&error.to_string()),
            };
        if found.query().is_some() || found.fragment().is_some() {
            return unknown("it has a query or a fragment");
        }
        if is_import && is_path(specifier) && self.is_folder(&folder.join(specifier)) {
            return unknown("it is a folder");
        }
        // Node completes no path that `exports` or `imports` gives.
        let is_mapped = specifier.starts_with('#')
            || found.package_json().is_some_and(|package| package.exports().is_some());
        if !is_import && !is_path(specifier) && is_mapped && self.version.has_es_modules {
            let exact = self.look_up(specifier, folder, Lookup::RequireExactly);
            if !exact.is_ok_and(|exact| exact.path() == found.path()) {
                return unknown("its package maps it to no file");
            }
        }
        let declared = match found.path().extension().and_then(OsStr::to_str) {
            Some("cjs") => Declared::CommonJs,
            Some("json") => Declared::Json,
            Some("mjs") => Declared::Module,
            Some("js") => self.package_type(&found),
            Some("cts" | "mts" | "ts") => return unknown("it is TypeScript"),
            Some("node" | "wasm") => return unknown("it is a native or WebAssembly module"),
            _ if is_import => return unknown("its extension is not one of JavaScript's"),
            _ => Declared::Nothing,
        };
        Ok((found.into_path_buf(), declared))
    }

    fn look_up(&self, specifier: &str, folder: &Path, lookup: Lookup) -> Result<Resolution, ResolveError> {
        let make = || ResolverGeneric::new_with_file_system(self.files.clone(), self.options(lookup));
        self.by_lookup[lookup as usize].get_or_init(make).resolve(folder, specifier)
    }

    fn options(&self, lookup: Lookup) -> ResolveOptions {
        let is_import = matches!(lookup, Lookup::Import);
        let mut conditions = vec!["node", "node-addons", if is_import { "import" } else { "require" }];
        if self.version.requires_es_modules {
            conditions.push("module-sync");
        }
        let mut options = ResolveOptions {
            fully_specified: is_import,
            module_type: true,
            node_path: false,
            ..ResolveOptions::default()
        };
        if matches!(lookup, Lookup::RequireExactly) {
            options.extensions.clear();
            options.main_files.clear();
        }
        if !self.version.has_es_modules {
            options.exports_fields.clear();
            options.imports_fields.clear();
        }
        options.with_condition_names(&conditions)
    }

    /// Node looks no further than `node_modules` for the package of a `.js` file.
    fn package_type(&self, found: &Resolution) -> Declared {
        let mut folders =
            found.path().ancestors().skip(1).take_while(|folder| !folder.ends_with("node_modules"));
        let has_package = folders.any(|folder| self.exists(&folder.join("package.json")));
        match found.module_type() {
            Some(ModuleType::Module) if has_package && self.version.has_es_modules => Declared::Module,
            Some(ModuleType::CommonJs) if has_package => Declared::CommonJs,
            _ => Declared::Nothing,
        }
    }

    /// Whether there is nothing that Node could find, or give another error for.
    fn is_surely_missing(&self, specifier: &str, folder: &Path) -> bool {
        if specifier.contains([':', '?', '#']) {
            return false;
        }
        if is_path(specifier) {
            return !specifier.ends_with('/') && !self.exists(&folder.join(specifier));
        }
        let parts = if specifier.starts_with('@') { 2 } else { 1 };
        let package: PathBuf = specifier.split('/').take(parts).collect();
        let is_installed = |folder: &Path| self.exists(&folder.join("node_modules").join(&package));
        package.iter().count() == parts
            && !specifier.starts_with('.')
            && !folder.ancestors().any(is_installed)
            && std::env::var_os("NODE_PATH").is_none()
    }

    fn exists(&self, path: &Path) -> bool {
        self.files.metadata(&normalize(path)).is_ok()
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.files.metadata(&normalize(path)).is_ok_and(|found| found.is_dir())
    }
}

fn is_path(specifier: &str) -> bool {
    matches!(specifier, "." | "..") || ["/", "./", "../"].iter().any(|start| specifier.starts_with(start))
}
