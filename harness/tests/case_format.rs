//! Reading and writing case files.

use std::collections::BTreeMap;

use loopcheck::{Case, End, Expect, Expectation, Host, HostKey, Outcome, Program, SourceKind};
use loopcheck_core::{Basis, Input, Rule, Watch};
use proptest::{
    collection::{btree_map, vec},
    option,
    prelude::*,
    sample::select,
    test_runner::RngSeed,
};

fn read(text: &str) -> Case {
    Case::from_yaml("case.yaml", text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn expecting(expect: &str) -> Expectation {
    read(&format!("source: f()\nexpect:{expect}\n")).expect.on(Host::NEWEST_NODE).unwrap().clone()
}

fn one_log(lines: &[&str]) -> Expectation {
    Expectation::AnyOf(vec![Outcome::idle(lines.iter().copied())])
}

#[test]
fn unquoted_text_stays_as_typed() {
    let typed =
        ["1.10", "007", "no", "null", "~", "TRUE", "0x1F", "1e3", ".inf", "1_000", "12:30", "2001-01-01"];
    assert_eq!(expecting(&format!(" [{}]", typed.join(", "))), one_log(&typed));
    for line in typed {
        for layout in ["\n  - @", " @", "\n  node: @", "\n  node: {log: @}", "\n  node:\n    any_of: [[@]]"] {
            assert_eq!(expecting(&layout.replace('@', line)), one_log(&[line]), "{layout}");
        }
    }
}

#[test]
fn every_layout_of_a_log_reads_alike() {
    for layout in [
        " [a, b]",
        "\n- a\n- b",
        " |\n  a\n  b",
        " |-\n  a\n  b",
        "\n  'node': # note: a block\n    |-\n    a\n    b",
        " [\"a\\nb\"]",
        " {log: [a, b], end: idle}",
        "\n  node: |\n    a\n    b",
        "\n  browser: &same [a, b]\n  node: *same",
        "\n  browser: &same {log: [a, b]}\n  node: {<<: *same}",
        "\n  node: [x]\n  node@26: [a, b]",
        " [a, b]\n---",
        " [a, b]\n...",
    ] {
        assert_eq!(expecting(layout), one_log(&["a", "b"]), "{layout}");
    }
}

#[test]
fn a_version_overrides_node_for_every_libuv() {
    let case = read("source: f()\nexpect:\n  node@18: [old]\n  node: [new]");
    let on = |host: &str| case.expect.on(host.parse().unwrap()).cloned();
    assert_eq!(on("node@18+libuv1.44"), Some(one_log(&["old"])));
    assert_eq!(on("node@20"), Some(one_log(&["new"])));
    assert_eq!(on("browser"), None);
}

#[test]
fn before_needs_both_lines_and_the_end() {
    let before = expecting(" {before: [[a, b]]}");
    assert!(before.accepts(&Outcome::idle(["x", "a", "y", "b"])));
    for log in [&["b", "a"][..], &["a"], &["b"], &[]] {
        assert!(!before.accepts(&Outcome::idle(log.iter().copied())), "{log:?}");
    }
    assert!(!before.accepts(&Outcome { end: End::Hung, ..Outcome::idle(["a", "b"]) }));
}

#[test]
fn slips_are_refused_with_their_line_and_their_fix() {
    for (rest, line, fix) in [
        ("expect:\n  - a\n  - io: timer", 4, "'io: timer'"),
        ("expect: [a, io: timer]", 2, "'io: timer'"),
        ("expect:\n  - [layout]", 3, "quotes"),
        ("expect:\n  - [paint] a", 3, "quotes"),
        ("expect:\n  - !important", 3, "quotes"),
        ("expect:\n  - *starred", 3, "quotes"),
        ("expect:\n  a\n  b", 3, "`|`"),
        ("expect:\n  \"node\": # note: |\n    a\n    b", 4, "`|`"),
        ("expect:", 2, "`[]`"),
        ("expect:\n  node: {any_of: []}", 3, "`[]`"),
        ("expcet: [a]", 2, "did you mean `expect`?"),
        ("expect:\n  broswer: [a]", 3, "did you mean `browser`?"),
        ("expect:\n  nodejs: [a]", 3, "did you mean `node`?"),
        ("expect:\n  node@19: [a]", 3, "unknown host"),
        ("expect:\n  anyof: [[a]]", 3, "did you mean `any_of`?"),
        ("expect:\n  node: [a]\n  end: hung", 4, "under a host"),
        ("expect:\n  node: [a]\n  node: [b]", 4, "twice"),
        ("expect: {log: [a], before: [[a, b]]}", 2, "only one"),
        ("expect: {any_permitted: true, log: [a]}", 2, "no other key"),
        ("expect: {node: {any_permitted: no}}", 2, "leave it out"),
        ("expect: {before: [a, b]}", 2, "pairs"),
        ("expect: {log: [a], end: starve}", 2, "did you mean `starved`?"),
        ("expect: {log: [a], code: 1}", 2, "`end: exit`"),
        ("rules: [loop-phase]", 2, "did you mean `loop-phases`?"),
        ("module: maybe", 2, "`true` or `false`"),
        ("page: <p>", 2, "`source`"),
        ("input:\n  - click: #go", 3, "'#id'"),
        ("expect:\n  - \x1b[0m", 3, "escape"),
        ("expect:\n\t- a", 3, "tabs"),
        ("expect: [a]\n---\nsource: g()", 3, "second YAML document"),
        ("files:\n  ../up.js: x", 3, "inside the case's folder"),
        ("files:\n  a/../../up.js: x", 3, "inside the case's folder"),
        ("files:\n  /root.js: x", 3, "inside the case's folder"),
        ("files:\n  ..\\up.js: x", 3, "inside the case's folder"),
        ("files:\n  ./main.cjs: x", 3, "the program itself"),
        ("files:\n  a: x\n  a/b: y", 4, "both a file and a folder"),
    ] {
        let error = Case::from_yaml("case.yaml", &format!("source: f()\n{rest}\n")).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(fix), "{rest}\n{error}");
    }
}

#[test]
fn a_comment_cannot_swallow_a_program_that_lacks_its_bar() {
    let error = Case::from_yaml("case.yaml", "source:\n  f(); // first\n  g();\n").unwrap_err();
    assert!(error.to_string().contains("write `|`"), "{error}");
}

#[test]
fn deep_nesting_is_refused_in_yaml_and_kept_in_a_program() {
    let nest = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    for deep in [nest("[", "]"), nest("{a: ", "}"), nest("[", "")] {
        let program = format!("source: |\n  {deep}\n");
        assert_eq!(read(&format!("{program}expect: [a]")).program.source.trim_end(), deep);
        let error = Case::from_yaml("case.yaml", &format!("{program}expect: {deep}")).unwrap_err();
        assert!(error.line() == Some(3) && error.to_string().contains("nest too deeply"), "{error}");
    }
}

#[test]
fn an_alias_repeats_its_anchor_but_cannot_fill_the_memory() {
    let aliased = read("source: f()\nexpect:\n  node: &both [a, b]\n  browser: *both\n");
    assert_eq!(aliased, read("source: f()\nexpect:\n  node: [a, b]\n  browser: [a, b]\n"));

    let mut doubling = "source: f()\nexpect:\n  - &a0 [x]\n".to_owned();
    for level in 1..60 {
        doubling += &format!("  - &a{level} [*a{0}, *a{0}]\n", level - 1);
    }
    let error = Case::from_yaml("case.yaml", &doubling).unwrap_err();
    assert!(error.to_string().contains("repeat too much"), "{error}");
}

#[test]
fn a_comment_ends_at_a_lone_carriage_return() {
    assert_eq!(read("# Ours\rsource: f()\rexpect: [a]\r"), read("source: f()\nexpect: [a]\n"));
}

#[test]
fn a_file_with_no_content_is_named() {
    for text in ["", "\n\n", "# to do\n", "---\n"] {
        assert_eq!(Case::from_yaml("a.yaml", text).unwrap_err().to_string(), "a.yaml: the file is empty");
    }
}

fn line() -> impl Strategy<Value = String> {
    let tricky =
        select(&["", "null", "1.10", "007", "no", "- a", "a: b", "[x]", " x ", "#", "<<", "---"][..]);
    prop_oneof![tricky.prop_map(str::to_owned), "[ -~]{0,12}", "[^\n]{0,6}"]
}

fn text() -> impl Strategy<Value = String> {
    vec(line(), 1..4).prop_map(|lines| lines.join("\n"))
}

fn expectation() -> impl Strategy<Value = Expectation> {
    let end = || {
        select(
            &[End::Idle, End::Exit { code: 0 }, End::Exit { code: 7 }, End::Starved, End::Hung, End::Endless]
                [..],
        )
    };
    let outcome = (vec(line(), 0..4), end()).prop_map(|(log, end)| Outcome { log, end });
    prop_oneof![
        vec(outcome, 1..4).prop_map(Expectation::AnyOf),
        (vec((line(), line()), 1..3), end()).prop_map(|(pairs, end)| Expectation::Before { pairs, end }),
        Just(Expectation::AnyPermitted),
    ]
}

fn expect() -> impl Strategy<Value = Expect> {
    let keys: Vec<_> = Host::all().map(HostKey::Only).chain([HostKey::Node]).collect();
    let every = expectation().prop_map(|one| BTreeMap::from([(HostKey::Every, one)]));
    prop_oneof![every, btree_map(select(keys), expectation(), 0..3)].prop_map(Expect)
}

prop_compose! {
    fn program()(
        source in text().prop_map(|text| text + ";"),
        kind in select(&[SourceKind::Script, SourceKind::Module, SourceKind::Html][..]),
        html in text(),
        input in vec(prop_oneof!["[#.a-z]{1,4}".prop_map(Input::Click), "[ -~]".prop_map(Input::Key)], 0..3),
        files in btree_map("([a-c]/)?[0-9é ]{1,3}", text(), 0..3),
        paint in option::of("[#a-z]{1,4}"),
        (hidden, layout) in any::<(bool, bool)>(),
    ) -> Program {
        let html = if kind == SourceKind::Html { String::new() } else { html };
        Program { source, kind, html, input, files, hidden, watch: Watch { paint, layout }, ..Program::default() }
    }
}

prop_compose! {
    fn case()(
        title in line(),
        notes in option::of(text()),
        rules in vec(select(Rule::ALL), 0..3),
        basis in option::of(select(&Basis::ALL[..])),
        program in program(),
        expect in expect(),
        web_standard in option::of(vec(line(), 0..4).prop_map(Outcome::idle)),
    ) -> Case {
        Case { title: title.trim().to_owned(), notes, rules, basis, program, expect, web_standard, recorded: None }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_written_case_reads_back(case in case()) {
        let yaml = case.to_yaml();
        prop_assert_eq!(&read(&yaml), &case, "{}", yaml);
        prop_assert_eq!(&read(&yaml.replace('\n', "\r\n")), &case, "{}", yaml);
    }

    #[test]
    fn a_damaged_case_is_read_or_refused_in_one_line(case in case(), at: prop::sample::Index, damage in text()) {
        let mut characters: Vec<_> = case.to_yaml().chars().collect();
        let at = at.index(characters.len());
        characters.splice(at..=at, damage.chars());
        match Case::from_yaml("case.yaml", &String::from_iter(characters)) {
            Ok(case) => prop_assert_eq!(read(&case.to_yaml()).program, case.program),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

#[test]
fn the_source_may_be_empty_only_if_the_page_has_scripts_of_its_own() {
    assert_eq!(read("html: <script src=a.js></script>\nsource: ''\nexpect: [a]\n").program.source, "");
    assert!(Case::from_yaml("case.yaml", "html: <p>\nsource: ''\nexpect: [a]\n").is_err());
}
