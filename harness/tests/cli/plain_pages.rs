//! A plain page, with its files beside it and its user in the flags.

use serde_json::json;

use crate::sandbox::Sandbox;

const PAGE: &str = "<input id=a><input id=b><script type=module src=js/main.js></script>";
const USER: &str = "--executor embedded --click '#b' --type hi --click '#a' --key x --type y";
const LOG: [&str; 4] = ["b h", "b hi", "a x", "a xy"];

fn site() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("site/index.html", PAGE)
        .write("site/js/main.js", "import { show } from '/js/show.js'; addEventListener('input', show);")
        .write(
            "site/js/show.js",
            "export const show = ({ target }) => console.log(target.id, target.value);",
        );
    sandbox
}

#[test]
fn input_comes_in_the_order_of_the_flags_in_every_command() {
    let site = site();
    let explored = site.run(&format!("explore site/index.html {USER} --format json"), 0).json();
    assert_eq!(explored["outcomes"], json!([{ "log": LOG, "end": "idle", "stall_ms": 0 }]));
    site.feed(&LOG.join("\n"), &format!("allows site/index.html {USER}"), 0);
    site.feed("", &format!("allows site/index.html {USER}"), 1);
    site.run(&format!("lab site/index.html {USER}"), 0).says("a xy");
    let results = site.run(&format!("run site/index.html -e model {USER} --format json"), 0).json();
    assert_eq!(results["cases"][0]["input"][3], json!({ "click": "#a" }));
}

#[test]
fn a_new_case_keeps_what_the_flags_said() {
    let sandbox = Sandbox::new();
    let handler = "out.textContent = prompt('Name?'); alert('Done')";
    sandbox.write("a.html", format!("<button onclick=\"{handler}\">Go</button><p id=out></p>"));
    sandbox.run("new a.html --executor embedded --click button --answer Ada --watch-paint '#out'", 0);
    let explored = sandbox.run("explore a.yaml --executor embedded --format json", 0).json();
    assert_eq!(explored["outcomes"][0]["log"], json!(["[prompt] Name?", "[alert] Done", "[paint] Ada"]));
}

#[test]
fn a_new_case_holds_the_files_that_its_page_loads_and_no_others() {
    let site = site();
    site.write("site/js/unused.js", "console.log('unused');");
    site.run(&format!("new site/index.html {USER} --out page.yaml"), 0);
    let case = loopcheck::Case::from_yaml("page.yaml", &site.read("page.yaml")).unwrap();
    assert_eq!(case.program.files.keys().collect::<Vec<_>>(), ["js/main.js", "js/show.js"]);

    std::fs::remove_dir_all(site.path("site")).unwrap();
    let explored = site.run("explore page.yaml --executor embedded --format json", 0).json();
    assert_eq!(explored["outcomes"], json!([{ "log": LOG, "end": "idle", "stall_ms": 0 }]));
}

#[test]
fn new_names_a_file_that_the_log_needs_and_no_case_can_hold() {
    let sandbox = Sandbox::new();
    let page = "<script>fetch('a.png').then((response) => console.log(response.status))</script>";
    sandbox.write("a.html", page).write("a.png", b"\x89PNG");
    sandbox.run("new a.html --executor embedded", 2).says("a case cannot hold a.png");
}

#[test]
fn flags_that_cannot_apply_are_bad_usage() {
    let site = site();
    site.run("explore builtin:dialogs/before-the-paint --click p", 2).says("for a plain page");
    site.run("run --click p -e model", 2).says("for a plain page");
    site.run("lab --out tour.html --click p", 2).says("need a page");
    site.run("explore site/index.html --key hello", 2).says("--type");
    site.run("explore site/index.html --click ''", 2);
}

#[test]
fn a_link_out_of_the_pages_folder_is_not_followed() {
    let sandbox = Sandbox::new();
    let page =
        "<script>fetch('in').then((a) => fetch('out').then((b) => console.log(a.status, b.status)))</script>";
    sandbox.write("site/index.html", page).write("site/own", "text").write("other", "text");
    std::os::unix::fs::symlink("own", sandbox.path("site/in")).unwrap();
    std::os::unix::fs::symlink("../other", sandbox.path("site/out")).unwrap();
    let explored = sandbox.run("explore site/index.html --executor embedded --format json", 0).json();
    assert_eq!(explored["outcomes"][0]["log"], json!(["200 404"]));
}
