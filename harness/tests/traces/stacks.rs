//! The call stack, where it is the point.

use loopcheck::Program;

use crate::support::{Setting, lesson, printing};

pub fn a_scripts_click_keeps_the_script_and_a_users_empties_the_stack(setting: &Setting) {
    let logs = setting.model().logs(&lesson("two-clicks.yaml".as_ref()).program);
    let mut stacks: Vec<String> = logs.traces[0].steps.iter().map(|step| step.stack.join(" > ")).collect();
    stacks.dedup();
    let (first, second) = ("the `click` listener, line 3", "the `click` listener, line 9");
    let microtask = |started_by: u32| format!("the `queueMicrotask` callback, line 5 #{started_by}");
    let expected = [
        "the script",
        &format!("the script > {first}"),
        &format!("the script > {second}"),
        "",
        &microtask(1),
        "",
        first,
        "",
        &microtask(2),
        "",
        second,
        "",
    ];
    assert_eq!(stacks, expected);
}

pub fn a_listener_is_above_the_function_that_dispatches(setting: &Setting) {
    let source = "const target = new EventTarget();
        target.addEventListener('ping', function listener() { report(); });
        function report() { console.log('heard'); }
        function send() { target.dispatchEvent(new Event('ping')); console.log('sent'); }
        setTimeout(() => { send(); }, 5);";
    let trace = setting.model().trace(source, &["heard", "sent"]);
    let listener = if setting.host.is_node() { "listener" } else { "the `ping` listener, line 2" };
    assert_eq!(printing(&trace, "heard").stack, ["the 5 ms timer, line 5", "send", listener, "report"]);
    assert_eq!(printing(&trace, "sent").stack, ["the 5 ms timer, line 5", "send"]);
}

pub fn a_deep_stack_says_that_frames_are_missing(setting: &Setting) {
    let source = "function down(n) { if (n > 0) down(n - 1); else console.log('bottom'); }
        setTimeout(() => { down(200); }, 5);";
    let trace = setting.model().trace(source, &["bottom"]);
    assert_eq!(printing(&trace, "bottom").stack[..3], ["the 5 ms timer, line 2", "…", "down"]);
}

pub fn a_module_is_at_the_bottom_of_its_own_stack(setting: &Setting) {
    let source = "function say(text) { console.log(text); }\nsay('before');\nawait null;\nsay('after');";
    let logs = setting.model().logs(&Program::module(source));
    assert_eq!(printing(&logs.traces[0], "before").stack, ["the main module", "say"]);
    assert_eq!(printing(&logs.traces[0], "after").stack, ["after `await`, line 3", "say"]);
}
