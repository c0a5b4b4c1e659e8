//! Emitters, event targets and timers' handles, beyond their order. The logs are those of real Node.

use crate::common::*;

fn with_emitter(code: &str, host: &str) -> Vec<String> {
    logs(&format!("const Emitter = require('events'), emitter = new Emitter(), f = () => {{}}; {code}"), host)
}

#[test]
fn an_emitter_keeps_its_listeners_where_node_does() {
    let code = "emitter.on('a', f).on(2, f).on(1, f).on('a', f);
        console.log(emitter.eventNames().join(' '), Object.keys(emitter).join(' '), emitter._eventsCount)";
    assert_eq!(with_emitter(code, "node"), ["1 2 a _events _eventsCount _maxListeners 3"]);
}

#[test]
fn old_subclasses_share_listeners_unless_they_call_the_constructor() {
    for (body, shared) in
        [("", "true"), ("Emitter.call(this)", "false"), ("Emitter.apply(this, [])", "false")]
    {
        let code = format!(
            "function Old() {{ {body} }} Old.prototype = emitter; new Old().on('a', f); console.log(new Old().emit('a'))"
        );
        assert_eq!(with_emitter(&code, "node"), [shared]);
    }
}

#[test]
fn removals_go_through_a_subclasss_methods() {
    let code = "emitter.on('removeListener', f).on('a', f);
        emitter.emit = (name, removed) => console.log(name, removed);
        emitter.removeAllListeners()";
    assert_eq!(with_emitter(code, "node@20"), ["removeListener a"]);
    assert_eq!(with_emitter(code, "node@24"), ["removeListener a,removeListener removeListener"]);
}

#[test]
fn too_many_listeners_give_one_warning() {
    let code = "process.on('warning', (it) => console.log(it.type, it.count));
        const target = new EventTarget(), roomy = new EventTarget(), { signal } = new AbortController();
        Emitter.setMaxListeners(20, roomy);
        for (let n = 0; n < 12; n++) {
            emitter.on('emitter', f);
            target.addEventListener('target', () => {});
            roomy.addEventListener('roomy', () => {});
            signal.addEventListener('signal', () => {});
        }";
    assert_eq!(with_emitter(code, "node@20"), ["emitter 11,target 11,signal 11"]);
    assert_eq!(with_emitter(code, "node@24"), ["emitter 11,target 11"]);
}

#[test]
fn only_the_first_listener_sees_a_dispatch_under_way() {
    let source = "const target = new EventTarget(), show = (event) => console.log(event.currentTarget === target, event.eventPhase);
        target.addEventListener('a', show);
        target.addEventListener('a', (event) => show(event));
        target.dispatchEvent(new Event('a'))";
    assert_eq!(logs(source, "node@18"), ["true 2,true 0"]);
    assert_eq!(logs(source, "node@24"), ["true 2,false 0"]);
}

#[test]
fn a_passive_listener_cannot_cancel_since_node_22() {
    let source = "const target = new EventTarget();
        target.addEventListener('a', (event) => event.preventDefault(), { passive: true });
        console.log(target.dispatchEvent(new Event('a', { cancelable: true })))";
    assert_eq!(logs(source, "node@20"), ["false"]);
    assert_eq!(logs(source, "node@22"), ["true"]);
}

#[test]
fn node_10_counts_all_listeners_and_names_an_exceptions_origin() {
    let code = "process.on('uncaughtException', (_, origin) => console.log(origin));
        console.log(emitter.on('a', f).on('a', () => {}).listenerCount('a', f)); throw 0";
    assert_eq!(with_emitter(code, "node@10"), ["2,uncaughtException"]);
    assert_eq!(with_emitter(code, "node@18"), ["1,uncaughtException"]);
}

#[test]
fn host_objects_have_their_symbols() {
    let source = "setTimeout(console.log, 0, 'timer')[Symbol.dispose]();
        setImmediate(console.log, 'immediate')[Symbol.dispose]();
        console.log(`${AbortSignal.abort()} ${new Event('a')}`)";
    assert_eq!(logs(source, "node"), ["[object AbortSignal] [object Event]"]);
}
