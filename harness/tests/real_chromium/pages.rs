//! Pages that only the executor on Chromium runs.

use std::{collections::BTreeMap, time::Duration};

use loopcheck::{Executor, Host, Limits, Program};
use loopcheck_core::{Completeness, End, Judgement};

use crate::{
    sandbox::Sandbox,
    support::{explore, page, patient, pool, refusal},
};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real_chromium/fixtures/cases");

pub fn the_model_and_chromium_itself_give_what_the_rules_do() {
    let arguments = format!(
        "run '{CASES}' --engine model --engine chromium --executor real --timeout 120 -j 1 --format json"
    );
    let verdicts = Sandbox::new().run(&arguments, 0).results(&["verdict"]);
    assert_eq!(verdicts, vec!["pass"; 2 * std::fs::read_dir(CASES).unwrap().count()]);
}

pub fn what_is_not_held_is_refused_by_name() {
    let model = pool(Executor::Real, patient());
    let refusals: BTreeMap<String, String> =
        serde_yaml::from_str(include_str!("fixtures/refusals.yaml")).unwrap();
    for (code, words) in refusals {
        let reason = refusal(&model, &page(&code));
        assert!(reason.contains(&words), "{code}: {reason}");
    }
}

pub fn a_replay_that_does_something_else_is_no_answer() {
    // The page around the frame stays open, so it can count the runs.
    let program = page(
        "console.log(top.runs = (top.runs ?? 0) + 1);
        setTimeout(() => console.log('timer'));
        requestAnimationFrame(() => console.log('frame'));",
    );
    let status = explore(&pool(Executor::Real, patient()), &program).status;
    assert_eq!(
        status,
        Completeness::Incomplete("it did something else when the same schedule ran again".into())
    );
}

pub fn a_value_that_varies_never_forbids_a_log() {
    let model = pool(Executor::Real, patient());
    for value in [
        "Date.now()",
        "Math.random()",
        "crypto.randomUUID()",
        "performance.mark('a').startTime",
        "new Event('a').timeStamp",
    ] {
        // None of them can be negative, so no run prints this by chance.
        let judgement =
            model.allows(&page(&format!("console.log({value})")), Host::Browser, &["-7".to_owned()], None);
        assert!(matches!(judgement, Ok(Judgement::Inconclusive { .. })), "{value}: {judgement:?}");
    }
}

pub fn an_animation_stops_wherever_it_is_listened_to() {
    let model = pool(Executor::Real, patient());
    let print = "(event) => console.log(event.type.slice('animation'.length))";
    let thrice = "() => { console.log(++count); if (count === 3) box.remove(); }";
    for (timing, on_iteration, log) in [
        ("1s 2s 3", print, "start iteration iteration end"),
        // A framework listens to every event, and does nothing with most.
        ("1s infinite", "() => {}", "start"),
        ("1s infinite", thrice, "start 1 2 3"),
    ] {
        let source = format!(
            "<style>@keyframes fade {{ to {{ opacity: 0 }} }}</style><p id=box>a</p><script>
               let count = 0;
               box.onanimationstart = box.onanimationend = {print};
               box.onanimationiteration = {on_iteration};
               box.style.animation = 'fade {timing}';
             </script>"
        );
        let exploration = explore(&model, &Program { source, ..page("") });
        let logs: Vec<_> = exploration.outcomes.iter().map(|it| it.outcome.log.join(" ")).collect();
        assert_eq!(logs, [log], "{timing}: {:?}", exploration.status);
    }
}

pub fn runaways_end_at_a_limit_with_what_they_printed() {
    let limits = Limits { microtasks: 1_000, tasks: 20, ..patient() };
    for (code, end, limits) in [
        ("(function again() { queueMicrotask(again); })();", End::Starved, limits),
        ("setInterval(() => {});", End::Endless, limits),
        ("for (;;);", End::Hung, Limits { timeout: Duration::from_secs(16), ..limits }),
    ] {
        let exploration = explore(&pool(Executor::Real, limits), &page(&format!("console.log('a'); {code}")));
        let outcomes: Vec<_> =
            exploration.outcomes.iter().map(|it| (it.outcome.log.join(","), it.outcome.end)).collect();
        assert_eq!(outcomes, [("a".to_owned(), end)], "{code}: {:?}", exploration.status);
    }
}

pub fn nothing_is_left_from_an_earlier_program() {
    let model = pool(Executor::Real, patient());
    let markup = "<script src=a.js></script><script src=/b.js type=module></script>";
    for word in ["first", "second"] {
        let code = format!("console.log('{word}', localStorage.length, document.cookie);");
        let files =
            [("a.js", code.clone()), ("b.js", format!("{code} localStorage.a = document.cookie = 'a=1';"))];
        let files = files.map(|(name, text)| (name.to_owned(), text)).into();
        let exploration = explore(&model, &Program { source: markup.to_owned(), files, ..page("") });
        assert_eq!(exploration.outcomes[0].outcome.log, vec![format!("{word} 0 "); 2]);
    }
}
