//! Puts a page's template, styles, scripts and data into one file.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use loopcheck_core::Rule;
use minijinja::{Environment, Value, context};
use serde::Serialize;

static WEB: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");
const SHELL: &str = include_str!("../web/shared/shell.html");

#[derive(Serialize)]
struct WithRules<T> {
    #[serde(flatten)]
    data: T,
    rules: BTreeMap<Rule, RuleText>,
}

#[derive(Serialize)]
struct RuleText {
    text: &'static str,
    source: &'static str,
    url: &'static str,
}

/// The page in `web/FOLDER`. Its scripts get `data`, with the catalogue as `rules`.
pub(crate) fn render(folder: &str, title: &str, data: impl Serialize) -> String {
    let describe =
        |&rule: &Rule| (rule, RuleText { text: rule.text(), source: rule.source(), url: rule.url() });
    let data = WithRules { data, rules: Rule::ALL.iter().map(describe).collect() };
    // Without `<`, nothing can end the script element or open a comment in it.
    let json = serde_json::to_string(&data).expect("a page's data is plain").replace('<', "\\u003c");

    // The modules become one, so their imports of each other go.
    let modules = sources(folder, "js");
    let script: String = modules.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();

    let mut templates = Environment::new();
    let fill = context! {
        title,
        data => Value::from_safe_string(json),
        script => Value::from_safe_string(script),
        style => Value::from_safe_string(sources(folder, "css")),
    };
    let page = templates
        .add_template("shell.html", SHELL)
        .and_then(|()| templates.render_named_str("page.html", &own_sources(folder, "html"), fill));
    page.expect("the built-in templates are valid") + "\n"
}

/// The shared files with this extension, and then the page's own.
fn sources(folder: &str, extension: &str) -> String {
    own_sources("shared", extension) + &own_sources(folder, extension)
}

/// By name, except that `main`, which uses the rest, comes last.
fn own_sources(folder: &str, extension: &str) -> String {
    let files = WEB.get_dir(folder).into_iter().flat_map(Dir::files);
    let mut files: Vec<_> =
        files.filter(|file| file.path().extension() == Some(extension.as_ref())).collect();
    files.sort_by_key(|file| (file.path().file_stem() == Some("main".as_ref()), file.path()));
    files.into_iter().filter_map(|file| file.contents_utf8()).collect()
}
