//! Silent timers cost no schedules where a run shows that their order cannot matter, and no log is lost.

use std::collections::BTreeMap;

use loopcheck_core::{Completeness, Exploration, Judgement, Limits, MaxStall, Outcome, Program};
use loopcheck_model::{ExploreOptions, Subject};

use crate::{
    HOST,
    common::{Model, lines, model},
    script,
};

const OPTIONS: ExploreOptions = ExploreOptions { max_stall: MaxStall::ORDINARY, explain: true, threads: 1 };

/// A message and a frame, which can come in either order and between any two timers.
const RIVALS: &str =
    "onmessage = () => log('message'); postMessage(0); requestAnimationFrame(() => log('frame'));";

fn least_stalls(exploration: Exploration) -> BTreeMap<Outcome, u32> {
    assert!(exploration.search_finished, "{:?}", exploration.status);
    exploration.outcomes.into_iter().map(|permitted| (permitted.outcome, permitted.stall_ms)).collect()
}

fn within(schedules: usize, program: &Program) -> Model<'_> {
    let roomy = model(program, HOST);
    Model { limits: Limits { schedules, ..roomy.limits }, ..roomy }
}

/// How many logs there are. Brute force and the unreduced search must give the same.
#[track_caller]
fn count_logs_three_ways(source: &str) -> usize {
    let program = script("<p id=element></p>", source);
    let Model { host, limits, .. } = model(&program, HOST);
    let by_brute_force = loopcheck_embedded::ask(Subject { program: &program, host, limits }, |model| {
        model.enumerate(MaxStall::Any)
    });
    let options = ExploreOptions { max_stall: MaxStall::Any, explain: false, ..OPTIONS };
    let reduced = least_stalls(model(&program, HOST).explore(options).unwrap());
    // A program that has `with` cannot be observed.
    let unobservable = Program { source: format!("{}\n;with ({{}});", program.source), ..program.clone() };
    assert_eq!(reduced, least_stalls(model(&unobservable, HOST).explore(options).unwrap()), "{source}");
    assert!(reduced.keys().eq(&by_brute_force.unwrap().unwrap()), "{source}");
    reduced.len()
}

#[test]
fn chains_of_silent_timers_cost_no_schedules() {
    // A chain of 20 is clamped, and so ends after both rivals. Timers side by side can end at any point.
    for (logs, chain) in [
        (
            2,
            "(function nest(depth) { if (depth < 20) return setTimeout(nest, 0, depth + 1); setTimeout(() => log('end')); })(0);",
        ),
        (
            2,
            "function tick(left) { if (left === 0) log('end'); else setTimeout(() => tick(left - 1)); } tick(20);",
        ),
        (
            2,
            "let n = 0; const tick = () => { if (n++ < 20) setTimeout(tick); else console.log('end', n); }; tick();",
        ),
        (
            2,
            "let n = 0; const id = setInterval(() => { if (++n === 20) { clearInterval(id); log('end'); } });",
        ),
        (6, "for (let i = 0; i < 20; i++) setTimeout(() => {}); setTimeout(() => log('end'));"),
    ] {
        let program = script("", &format!("{RIVALS} {chain}"));
        let exploration = within(logs, &program).explore(OPTIONS).unwrap();
        assert_eq!(
            (&exploration.status, exploration.outcomes.len()),
            (&Completeness::Complete, logs),
            "{chain}"
        );
        assert!(!exploration.forks.is_empty());
        let judgement = within(40, &program).allows(&lines("message,frame"), None).unwrap();
        assert!(matches!(judgement, Judgement::Forbidden(_)), "{chain}: {judgement:?}");
    }
}

/// In each, a silent timer races a silent message, and a late timer prints what shows which won.
#[test]
fn every_way_that_the_order_can_show_is_seen() {
    for (before, timer, message, shown) in [
        ("let a = 1;", "() => { a *= 2; }", "() => { a++; }", "a"),
        ("let a = 1, b;", "() => { b = a; }", "() => { [a] = [2]; }", "b"),
        ("let a = 1, b;", "() => { a = 2; }", "() => { b = { a }; }", "b.a"),
        ("let a = 1, b;", "() => { a = 2; }", "async () => { await 0; b = a; }", "b"),
        ("let a = 1, b;", "() => { a = 2; }", "(_, c = a) => { b = c; }", "b"),
        ("let a = 1, b;", "() => { a = 2; }", "() => { b = eval('a'); }", "b"),
        ("let a = 1, b;", "() => { a = 2; }", "() => { b = Function('return a')(); }", "b"),
        ("let a = 1, b; const C = class { c = a; };", "() => { a = 2; }", "() => { b = new C(); }", "b.c"),
        ("let a = 1, b;", "() => { b = a; }", "() => { for (a of [2]); }", "b"),
        ("window.a = 1; let b;", "() => { b = a; }", "() => { window['a'] = 2; }", "b"),
        ("window.a = 1; let b;", "() => { a = 2; }", "() => { b = window['a']; }", "b"),
        ("let b;", "() => { a = 2; }", "() => { b = window['a']; }", "b"),
        ("let b;", "() => { b = !element; }", "() => { window['element'] = 0; }", "b"),
        ("const a = [1]; let b;", "() => { b = a + 1; }", "() => { a[0] = 2; }", "b"),
        ("const a = [1]; let b = a;", "() => { b++; }", "() => { a[0] = 2; }", "b"),
        ("const a = [], add = a.push.bind(a);", "() => { add(1); }", "() => { a.push(2); }", "a.join()"),
        ("const a = [];", "async () => { a.push(1); }", "() => { a.push(2); }", "a.join()"),
        (
            "const a = [], o = { function() { a.push(1); } };",
            "o.function",
            "() => { a.push(2); }",
            "a.join()",
        ),
        ("const a = []; onerror = () => a.push(1);", "() => { absent; }", "() => { a.push(2); }", "a.join()"),
        (
            "const a = {};",
            "() => { setTimeout(() => {}); }",
            "() => { a.id = setTimeout(() => {}); }",
            "a.id",
        ),
        ("const a = {};", "() => { setTimeout(() => { a.b = 1; }); }", "() => { clearTimeout(3); }", "a.b"),
        (
            "const a = {};",
            "() => { setTimeout(() => { a.b = 1; }); }",
            "() => { window['setTimeout'] = () => {}; }",
            "a.b",
        ),
        ("let b;", "() => { b = 1; }", "() => { clearTimeout(timer); }", "b"),
        (
            "let first, second, won; Promise.race([new Promise((r) => first = r), new Promise((r) => second = r)]).then((it) => won = it);",
            "() => { first(1); }",
            "() => { second(2); }",
            "won",
        ),
    ] {
        let source = format!(
            "{before} const timer = setTimeout({timer}); onmessage = {message}; postMessage(0);
            setTimeout(() => log(String({shown})), 100);"
        );
        assert!(count_logs_three_ways(&source) > 1, "{source}");
        // With an ordinary stall, nothing but the order of the two can make a second log.
        assert_eq!(crate::logs(&script("<p id=element></p>", &source)).len(), 2, "{source}");
    }
}

#[test]
fn the_program_cannot_tell_that_it_is_observed() {
    for source in [
        "let n = 0; const f = () => { n++; }; setTimeout(() => log(String(f)), 9);",
        "let n = 0; setTimeout(() => { n++\n[1].forEach((it) => log(it)) }, 9);",
        "setTimeout(() => { const A = class {}; let b, c; b = () => {}; c = class {}; log(A.name, b.name, c.name); }, 9);",
    ] {
        count_logs_three_ways(&format!("setTimeout(() => {{}}); {RIVALS} {source}"));
    }
}

#[test]
fn generated_programs_have_the_same_logs() {
    const STATEMENTS: &[&str] = &[
        "",
        "a++;",
        "b = a < 1 ? 5 : b + 1;",
        "if (!c) c = 7;",
        "setTimeout(() => {}, 1);",
        "setTimeout(() => { b *= 2; });",
        "if (a === 0) setTimeout(() => log('set'));",
        "clearTimeout(timer);",
        "win(a);",
        "log('c', c);",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut racing = 0;
    for _ in 0..40 {
        let [first, second, third] = [(); 3].map(|()| *random.choice(STATEMENTS).unwrap());
        let shown = random.choice(["a", "b", "won", "won"]).unwrap();
        let source = format!(
            "let a = 0, b = 1, c, win, won; Promise.race([new Promise((r) => win = r)]).then((it) => won = it);
            const timer = setTimeout(() => {{ {first} }}, 1); setTimeout(() => {{ {second} }});
            onmessage = () => {{ {third} }}; postMessage(0); setTimeout(() => log(String({shown})), 100);"
        );
        racing += usize::from(count_logs_three_ways(&source) > 1);
    }
    assert!(racing > 10, "too easy: {racing}");
}
