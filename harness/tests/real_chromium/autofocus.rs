//! The `autofocus` attribute. A real engine refuses it, so these logs rest on HTML alone.

use loopcheck::{Executor, Program};
use loopcheck_core::Completeness;

use crate::{
    sandbox::Sandbox,
    support::{explore, page, patient, pool},
};

const SHOW_FOCUS: &str = "<script>
    addEventListener('focus', (event) => console.log('focus', event.composedPath()[0].id), true);
  </script>";

pub fn a_frame_gives_the_focus_once() {
    let model = pool(Executor::Real, patient());
    for (markup, logs) in [
        // The frame races the parser, and comes before its own callbacks.
        (
            "<input id=a autofocus><script>console.log('script')</script>",
            &["focus a,script", "script,focus a"][..],
        ),
        (
            "<input id=a autofocus><script>requestAnimationFrame(() => console.log('frame'))</script>",
            &["focus a,frame"],
        ),
        (
            "<script>
               addEventListener('focus', () => queueMicrotask(() => console.log('microtask')), true);
               addEventListener('focusin', () => console.log('focusin'));
             </script><input id=a autofocus>",
            &["focus a,microtask,focusin"],
        ),
        ("<input autofocus hidden><input autofocus disabled><input id=b autofocus>", &["focus b"]),
        ("<input id=a><script>a.focus()</script><input id=b autofocus>", &["focus a"]),
        (
            "<input id=a autofocus><script>
               requestAnimationFrame(() => (document.body.innerHTML = '<input id=b autofocus>'));
             </script>",
            &["focus a"],
        ),
        ("<dialog id=a><input id=b autofocus></dialog><script>a.showModal()</script>", &["focus b"]),
        (
            "<p id=a></p><script>a.attachShadow({ mode: 'open' }).innerHTML = '<input id=b autofocus>'</script>",
            &["focus b"],
        ),
    ] {
        let exploration = explore(&model, &Program { source: format!("{SHOW_FOCUS}{markup}"), ..page("") });
        let mut found: Vec<_> = exploration.outcomes.iter().map(|it| it.outcome.log.join(",")).collect();
        found.sort();
        assert_eq!(found, logs, "{markup}: {:?}", exploration.status);
        assert_eq!(exploration.status, Completeness::Complete, "{markup}");
    }
}

pub fn the_user_types_into_the_field_that_takes_the_focus() {
    let sandbox = Sandbox::new();
    sandbox.write("page.html", "<input autofocus oninput='console.log(value)'>");
    sandbox.run("explore page.html --type hi --timeout 120", 0).says("1 ordinary log\n  [h, hi]");
}

pub fn an_attribute_that_is_added_late_gives_no_focus() {
    let model = pool(Executor::Real, patient());
    for change in ["a.autofocus = true", "a.setAttribute('autofocus', '')"] {
        let source = format!("{SHOW_FOCUS}<input id=a><script>{change}; console.log('added')</script>");
        let exploration = explore(&model, &Program { source, ..page("") });
        let logs: Vec<_> = exploration.outcomes.iter().map(|it| it.outcome.log.join(",")).collect();
        assert_eq!(logs, ["added"], "{change}: {:?}", exploration.status);
    }
}
