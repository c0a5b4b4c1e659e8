//! A bare program that ends for want of a module. Nothing of it has run, so nothing can be judged.

/// The runtimes give no code that they share, only these words.
const COMPLAINTS: [&str; 9] = [
    // Node and Bun.
    "Cannot find package ",
    "Cannot find module ",
    // Deno.
    "Module not found \"",
    "\" not a dependency",
    "\", but found it in a package.json",
    "\" in a node_modules folder",
    "Could not find package '",
    "Could not find npm package '",
    "Could not find a matching package for ",
];

/// What to tell the user, if an uncaught `error` says that a module was not found.
pub(crate) fn explain(error: &str) -> Option<String> {
    let is_missing = COMPLAINTS.iter().any(|complaint| error.contains(complaint));
    is_missing.then(|| format!("the program cannot load a module: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_programs_own_error_is_not_about_a_module() {
        for (error, is_missing) in [
            ("Error: Cannot find module './a.js'", true),
            (r#"TypeError: Import "a" not a dependency"#, true),
            (r#"Module not found "file:///a.mjs"."#, true),
            (r#"Could not resolve "a", but found it in a package.json."#, true),
            ("Error: Could not find the user", false),
            ("Error: b is not a dependency of a", false),
        ] {
            assert_eq!(explain(error).is_some(), is_missing, "{error}");
        }
    }
}
