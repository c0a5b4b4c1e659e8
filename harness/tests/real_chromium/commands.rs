//! The commands, as a user runs them on a page.

use serde_json::json;

use crate::sandbox::{Finished, Sandbox};

/// The embedded executor refuses `XMLHttpRequest`.
const RACE: &str = "<script>
const request = new XMLHttpRequest();
request.open('GET', 'race.html');
request.onload = () => console.log('response');
request.send();
setTimeout(() => console.log('timer'));
</script>";

/// The second search starts long after the first.
const SEARCH: &str = "<button>Search</button><script>
let wanted;
async function search(words) {
  wanted = words;
  await fetch(`search.html?${words}`);
  if (words !== wanted) STALE;
  console.log(words);
}
document.querySelector('button').onclick = () => {
  search('old');
  setTimeout(search, 500, 'new');
};
</script>";

fn with_race() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("race.html", RACE).write("plain.html", "<script>console.log('a')</script>");
    sandbox
}

pub fn what_the_embedded_executor_refuses_goes_to_chromium() {
    let sandbox = with_race();
    let answers = sandbox.run("explore plain.html race.html --timeout 120 --format json", 0).json_lines();
    assert_eq!(answers[0]["executor"], "embedded");
    assert!(answers[1]["executor"].as_str().unwrap().starts_with("Chromium "));
    assert_eq!(answers[1]["outcomes"].as_array().unwrap().len(), 2);
    sandbox.run("explore race.html --executor embedded", 3).says("XMLHttpRequest");
}

pub fn without_chromium_a_refusal_says_what_to_install() {
    let sandbox = with_race();
    for (arguments, code, words) in [
        ("explore race.html", 3, "(race.html:2); installing Chromium may give an answer"),
        ("check plain.html", 3, "installing Chromium may give an answer"),
        ("explore plain.html --executor real", 2, "it takes Chromium or Chrome on PATH"),
    ] {
        let mut command = sandbox.command(arguments);
        let finished =
            Finished::from(command.env("PATH", "").env_remove("LOOPCHECK_ENGINES").output().unwrap());
        assert_eq!(finished.says(words).code, Some(code));
    }
}

pub fn a_built_in_case_never_goes_to_chromium() {
    let suite = loopcheck::Suite::built_in().unwrap();
    let case = suite.entries.iter().find(|entry| entry.id.starts_with("workers/")).unwrap();
    let answer =
        Sandbox::new().run(&format!("explore builtin:{} --host browser --format json", case.id), 3).json();
    assert_eq!(answer["executor"], "embedded");
}

pub fn allows_run_new_and_lab_work() {
    let sandbox = with_race();
    sandbox.feed("timer\nresponse\n", "allows race.html --timeout 120", 0);
    sandbox.feed("timer\ntimer\n", "allows race.html --timeout 120", 1).says("forbidden");
    let run = sandbox.run("run race.html --engine chromium --timeout 120 --format json", 0);
    assert_eq!(run.results(&["verdict"]), ["pass"]);
    sandbox.run("new race.html --out race.yaml --timeout 120", 0);
    let case: serde_json::Value = serde_yaml::from_str(&sandbox.read("race.yaml")).unwrap();
    assert_eq!(case["expect"]["browser"]["any_of"], json!([["response", "timer"], ["timer", "response"]]));
    sandbox.run("lab race.html --out lab.html --timeout 120", 0);
    assert!(sandbox.read("lab.html").contains("the response for `race.html`"));
}

pub fn check_finds_a_stale_response_and_replay_shows_it() {
    let sandbox = Sandbox::new();
    sandbox.write("search.html", SEARCH.replace("STALE", "throw new Error(`stale: ${words}`)"));
    let found = sandbox.run("check search.html --click button --out failing.json --timeout 120", 1);
    found.says("Error: stale: old").says("search.html:6");
    sandbox
        .run("replay search.html --schedule failing.json --timeout 120", 1)
        .says("Uncaught Error: stale: old");

    sandbox.write("search.html", SEARCH.replace("STALE", "return"));
    sandbox.run("check search.html --click button --timeout 120", 0);
}

pub fn check_fails_only_on_what_nothing_handles() {
    let sandbox = Sandbox::new();
    let pages = [
        ("a", "null.x;", "broken"),
        ("b", "setTimeout(() => null.x);", "broken"),
        ("c", "onerror = () => true; setTimeout(() => null.x);", "passed"),
        ("d", "onunhandledrejection = (event) => event.preventDefault(); Promise.reject(1);", "passed"),
        ("e", "const late = Promise.reject(1); setTimeout(() => late.catch(() => {}));", "flaky"),
    ];
    for (name, code, _) in pages {
        sandbox.write(&format!("{name}.html"), format!("<script>{code}</script>"));
    }
    let findings = sandbox
        .run("check a.html b.html c.html d.html e.html -j 1 --timeout 120 --format json", 1)
        .json_lines();
    let verdicts: Vec<_> = findings.iter().map(|finding| finding["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts, pages.map(|(.., verdict)| verdict));
}
