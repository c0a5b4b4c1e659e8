//! Programs inside HTML.

use loopcheck_core::SourceKind;

/// The name of the file that holds a program which cannot stand inline.
pub const SCRIPT_NAME: &str = ".loopcheck-main.js";

/// The element that runs `code`: inline if it can be, or else from [`SCRIPT_NAME`].
pub fn script_element(code: &str, kind: SourceKind) -> String {
    let kind = if kind == SourceKind::Module { " type=module" } else { "" };
    if can_stand_inline(code) {
        format!("<script{kind}>{code}</script>")
    } else {
        format!("<script{kind} src={SCRIPT_NAME}></script>")
    }
}

/// Whether the HTML parser would hand `code` over unchanged.
pub fn can_stand_inline(code: &str) -> bool {
    let lowercase = code.to_lowercase();
    !["</script", "<!--", "\0"].iter().any(|mark| lowercase.contains(mark))
}

pub(crate) fn has_script(html: &str) -> bool {
    html.to_lowercase().contains("<script")
}
