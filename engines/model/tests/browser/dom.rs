//! The page and its document.

use loopcheck_core::{Program, Watch};

use crate::{HOST, common::model, logs, page, script};

#[test]
fn the_parser_may_pause_between_any_two_nodes() {
    let markup =
        "<script>setTimeout(() => console.log(document.querySelectorAll('p').length))</script><p></p><p></p>";
    assert_eq!(logs(&page(markup)), ["0", "1", "2"]);
}

#[test]
fn an_observer_gets_the_parsers_nodes_in_any_batches() {
    let markup = "<body><script>new MutationObserver((all) => console.log(all.length)).observe(document.body, { childList: true })</script><hr><hr><hr>";
    assert_eq!(logs(&page(markup)), ["1,1,1", "1,2", "2,1", "3"]);
}

#[test]
fn views_of_a_node_stay_the_same_objects() {
    let source = "log(['style', 'classList', 'dataset', 'children', 'childNodes'].every((name) => d[name] === d[name]), String(d))";
    assert_eq!(logs(&script("<div id=d></div>", source)), ["true [object HTMLDivElement]"]);
}

#[test]
fn a_resize_observer_sees_the_last_layout() {
    let after = |change: &str| {
        let source = format!(
            "new ResizeObserver(() => {{ {change} }}).observe(d);
            const second = new ResizeObserver(([entry]) => log(entry.contentRect.width)); second.observe(d);"
        );
        logs(&script("<div id=d style='width: 10px; height: 10px'></div>", &source))
    };
    assert_eq!(after("d.style.width = '20px'"), ["10,20"]);
    assert_eq!(after("d.style.width = '20px'; d.offsetWidth"), ["20"]);
    assert_eq!(after("second.unobserve(d)"), ["10"]);
    assert_eq!(after("second.disconnect()"), [""]);
}

#[test]
fn the_page_may_be_laid_out_before_its_first_script() {
    let program = Program {
        watch: Watch { paint: None, layout: true },
        ..script("<p id=p>Text</p>", "p.offsetWidth;")
    };
    assert_eq!(logs(&program), ["", "[layout]"]);
}

#[test]
fn a_syntax_error_has_its_line_in_the_page() {
    let program = page("<p>\r\n<script>let a;</script>\r\n<script>\r\nlet b;\r\nlet = = 1;\r\n</script>");
    assert_eq!(model(&program, HOST).check_syntax().unwrap_err().line, 5);
}

#[test]
fn a_var_is_the_windows_own_property() {
    let source = "var name = 5, length = 2, setTimeout = window.setTimeout, onmessage = () => log('message');
        log(typeof name, length, typeof setTimeout); postMessage(0);";
    assert_eq!(logs(&script("", source)), ["string 2 function,message"]);
}

#[test]
fn some_lists_follow_the_tree() {
    let source =
        "const lists = [u.children, u.childNodes, u.getElementsByTagName('li'), u.querySelectorAll('li')];
        u.insertAdjacentHTML('beforeend', 'text<li>b</li>');
        log(lists.map((list) => [...list].map((node) => node.textContent).join('+')).join(' '));";
    assert_eq!(logs(&script("<ul id=u><li>a</li></ul>", source)), ["a+b a+text+b a+b a"]);
}

#[test]
fn bad_insertions_throw_and_change_nothing() {
    let source = "for (const act of [() => p.append(d), () => d.removeChild(d), () => d.appendChild('x')]) {
            try { act(); } catch (error) { log(error.name); }
        }
        log(d.outerHTML);";
    let expected = "HierarchyRequestError,NotFoundError,TypeError,<div id=\"d\"><p id=\"p\"></p></div>";
    assert_eq!(logs(&script("<div id=d><p id=p></p></div>", source)), [expected]);
}

#[test]
fn scroll_events_open_the_frame() {
    let html = "<div id=d style='height: 10px; overflow: auto'><div style='height: 99px'></div></div>";
    let source = "requestAnimationFrame(() => log('first'));
        d.onscroll = () => { log('scroll ' + d.scrollTop); requestAnimationFrame(() => log('same frame')); setTimeout(log, 0, 'timer'); };
        d.scrollTop = 5; d.scrollTop = 7;";
    assert_eq!(logs(&script(html, source)), ["scroll 7,first,same frame,timer"]);
}
