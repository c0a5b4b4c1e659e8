//! Users' text stays text in every format.

use loopcheck_core::Outcome;
use loopcheck_reports::{Changes, Format, NamedCause, Results, Verdict, visible, visible_lines};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::Value;

use crate::samples::{divergence, page_data, result, run, runtime};

const TEXTS: [&str; 9] = [
    "</script><img src=x onerror=alert(1)><!--<script>",
    "]]> &amp; \" ' <a>",
    "nul\0 bell\u{7} \u{1b}[31mred \u{9b} \u{ffff} \u{202e}",
    "one\n# two\r\n| three |",
    "a | b \\| c \\",
    "[link](https://example.test) ![image](x.png) *stars* _lines_ ~~gone~~",
    "```",
    "`<b>` and ``<i>``",
    "{{ 1 + 1 }} {% endblock %}",
];

/// Results with `text` in every place where a user's text can be.
fn filled_with(text: &str) -> Results {
    let results = Verdict::ALL.map(|verdict| {
        let mut result = result(&format!("{text}/{verdict}"), text, verdict);
        result.expected.any_of = vec![Outcome::idle([text, "b"])];
        result.observed.iter_mut().for_each(|seen| seen.outcome = Outcome::idle([text, text]));
        result.divergence = result.divergence.map(|_| divergence(text, "b"));
        result.reason = Some(text.into());
        result.baseline = Some(text.into());
        result.cause = (verdict == Verdict::Known).then(|| NamedCause {
            name: text.into(),
            title: text.into(),
            notes: Some(text.into()),
            url: Some(format!("https://example.test/> {text}")),
        });
        result
    });
    let mut results = run(vec![runtime(text, text)], results.into());
    results.os = text.into();
    for case in &mut results.cases {
        (case.title, case.source, case.path) = (text.into(), text.into(), text.into());
    }
    results
}

fn has_controls(text: &str) -> bool {
    text.contains(|c: char| (c.is_control() && c != '\n') || matches!(c, '\u{ffff}' | '\u{202e}'))
}

#[test]
fn xml_stays_valid_and_keeps_the_text() {
    for text in TEXTS {
        let xml = Format::Junit.render(&filled_with(text));
        assert!(!has_controls(&xml), "{xml:?}");
        let report = quick_junit::Report::deserialize_from_str(&xml).unwrap();
        assert_eq!(report.test_suites[0].name.as_str(), visible(text));
        assert_eq!(report.tests, 6);
    }
}

/// The page's elements, and its text. Code spans count as text.
fn read_markdown(text: &str) -> (Vec<String>, String) {
    let results = filled_with(text);
    let changes = Changes::between(&run(Vec::new(), Vec::new()), &results);
    let page = Format::Markdown.render_with_changes(&results, Some(&changes));
    assert!(!has_controls(&page), "{page:?}");
    let (mut elements, mut shown) = (Vec::new(), String::new());
    for event in Parser::new_ext(&page, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(text) | Event::Code(text) => shown += &text,
            Event::InlineHtml(tag) if ["<code>", "</code>"].contains(&&*tag) => {}
            Event::Start(Tag::Link { dest_url, .. }) => elements.push(dest_url.to_string()),
            other => elements.push(format!("{other:?}")),
        }
    }
    (elements, shown)
}

#[test]
fn markdown_gains_no_elements_and_keeps_the_text() {
    let (plain, _) = read_markdown("plain");
    for text in TEXTS {
        let (elements, shown) = read_markdown(text);
        assert_eq!(elements, plain, "{text:?}");
        assert!(shown.contains(&*visible(text)), "{text:?} is not in {shown}");
    }
}

#[test]
fn html_gains_no_tags_and_keeps_the_text() {
    let tags = |page: &str| page.matches('<').count();
    let plain = Format::Html.render(&filled_with("plain"));
    for text in TEXTS {
        let page = Format::Html.render(&filled_with(text));
        assert_eq!(tags(&page), tags(&plain), "{text:?}");
        assert_eq!(page_data(&page)["cases"][0]["source"], text);
    }
}

#[test]
fn json_formats_keep_the_text() {
    for text in TEXTS {
        let read =
            |format: Format| serde_json::from_str::<Value>(&format.render(&filled_with(text))).unwrap();
        assert_eq!(read(Format::Json)["cases"][0]["title"], text);
        assert_eq!(read(Format::Wptreport)["results"][0]["subtests"][0]["name"], text);
    }
}

#[test]
fn a_terminal_gets_controls_spelt_out_and_letters_as_they_are() {
    assert_eq!(visible("\u{1b}[2J\ra\nb é 日本 👩‍🔬"), "\\u{1b}[2J\\ra\\nb é 日本 👩‍🔬");
    assert_eq!(visible_lines("a\r\n\tb\r\u{7}"), "a\n\tb\\r\\u{7}");
}

#[test]
fn a_command_to_copy_keeps_each_word_whole_or_is_not_offered() {
    for text in TEXTS.into_iter().chain(["$(touch x); y", "--help"]) {
        let mut results = filled_with(text);
        results.results.retain(|result| result.verdict == Verdict::Fail);
        let by_name = ["--engine", text, "--host", "node@24", "--no-baseline", "--", text];
        for (recorded, arguments) in [(&[][..], &by_name[..]), (&[text], &[text])] {
            results.results[0].rerun = recorded.iter().map(|word| word.to_string()).collect();
            let data = page_data(&Format::Html.render(&results));
            let words =
                data["details"][0]["finding"]["command"].as_str().map(|line| shlex::split(line).unwrap());
            let whole = ["loopcheck", "run"].iter().chain(arguments).map(|word| word.to_string()).collect();
            assert_eq!(words, (visible(text) == text).then_some(whole), "{text:?}");
        }
    }
}
