//! Programs inside HTML.

use loopcheck_core::SourceKind;

/// The name of the file that holds a program which cannot stand inline.
pub(crate) const SCRIPT_NAME: &str = ".loopcheck-main.js";

/// The element that runs `code`: inline if the HTML parser would hand that over unchanged, or else
/// from [`SCRIPT_NAME`].
pub(crate) fn script_element(code: &str, kind: SourceKind) -> String {
    let kind = if kind == SourceKind::Module { " type=module" } else { "" };
    let lowercase = code.to_lowercase();
    match ["</script", "<!--", "\0"].iter().any(|mark| lowercase.contains(mark)) {
        true => format!("<script{kind} src={SCRIPT_NAME}></script>"),
        false => format!("<script{kind}>{code}</script>"),
    }
}

pub(crate) fn has_script(html: &str) -> bool {
    html.to_lowercase().contains("<script")
}
