//! The page and its document.

use loopcheck_core::{Program, Watch};

use crate::{HOST, common::model, logs, page, refusals::assert_refused, script};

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
fn some_lists_follow_the_tree() {
    let source =
        "const lists = [u.children, u.childNodes, u.getElementsByTagName('li'), u.querySelectorAll('li')];
        u.insertAdjacentHTML('beforeend', 'text<li>b</li>');
        log(lists.map((list) => [...list].map((node) => node.textContent).join('+')).join(' '));";
    assert_eq!(logs(&script("<ul id=u><li>a</li></ul>", source)), ["a+b a+text+b a+b a"]);
}

#[test]
fn a_live_list_that_was_read_sees_each_later_change() {
    let source = "const lists = [u.children, d.getElementsByTagName('b'), d.getElementsByClassName('x')];
        const count = () => log(lists.map((list) => list.length).join(''));
        count(); u.innerHTML = '<li><b></b></li>'; count();
        u.firstChild.classList.add('x'); count(); u.firstChild.remove(); count();";
    assert_eq!(logs(&script("<div id=d><ul id=u></ul></div>", source)), ["000,110,111,000"]);
}

#[test]
fn a_list_of_children_follows_changes_at_either_end_and_between() {
    let source = "const [a, b, c] = u.children, show = () => log([...u.children].map((child) => child.id).join('') + u.childNodes.length);
        show(); u.append(a); show(); u.append('text'); show(); c.remove(); show();
        u.prepend(c); show(); a.remove(); show(); u.replaceChildren(a, b); show();";
    let html = "<ul id=u><li id=a></li><li id=b></li><li id=c></li></ul>";
    assert_eq!(logs(&script(html, source)), ["abc3,bca3,bca4,ba3,cba4,cb3,ab2"]);
}

#[test]
fn an_id_finds_the_first_element_that_has_it_now() {
    let source = "const [p, q] = document.querySelectorAll('p'), find = () => log(document.getElementById('a')?.title);
        find(); q.id = 'a'; find(); p.id = 'a'; find(); p.remove(); find();
        q.id = 'b'; find(); q.after(p); find();";
    let html = "<p title=p></p><p title=q></p>";
    assert_eq!(logs(&script(html, source)), ["undefined,q,p,q,undefined,p"]);
}

#[test]
fn forms_and_their_controls_go_by_their_names() {
    let html = "<form name=login><input name=user value=ada><input id=title></form>";
    let source = "log(document.login === login, login.user.value, login.title.nodeName, login.other)";
    assert_eq!(logs(&script(html, source)), ["true ada INPUT undefined"]);
}

#[test]
fn markup_is_parsed_in_its_context() {
    let source = "for (const element of [t, d]) { element.innerHTML = '<tr><td>a'; log(element.innerHTML); }
        d.innerHTML = ''; log(d.childNodes.length);";
    let html = "<table id=t></table><div id=d></div>";
    assert_eq!(logs(&script(html, source)), ["<tbody><tr><td>a</td></tr></tbody>,a,0"]);
}

#[test]
fn classes_and_neighbours_can_be_changed_in_place() {
    let source = "log(p.classList.replace('c', 'a'), p.classList.replace('x', 'y')); p.classList.forEach((name) => log(name));
        p.insertAdjacentElement('beforebegin', document.createElement('hr')); p.insertAdjacentText('afterend', 'z');
        log(d.innerHTML);";
    let html = "<div id=d><p id=p class='a b c'></p></div>";
    assert_eq!(logs(&script(html, source)), [r#"true false,a,b,<hr><p id="p" class="a b"></p>z"#]);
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

#[test]
fn a_script_that_is_outside_the_document_when_its_turn_comes_does_not_run() {
    let markup = "<div id=d><script>d.remove()</script><script>console.log('inside')</script></div>
        <script>console.log('after')</script>";
    assert_eq!(logs(&page(markup)), ["after"]);
}

#[test]
fn an_observer_sees_a_script_before_it_starts() {
    let blocking = |change: &str| {
        page(&format!(
            "<script>new MutationObserver(() => {{ const script = document.getElementById('s'); if (script) {change}; }})
                .observe(document.head, {{ childList: true }})</script><script id=s>console.log('ran')</script>"
        ))
    };
    assert_eq!(logs(&blocking("script.remove()")), [""]);
    assert_refused(&blocking("script.type = 'blocked'"), "about to start");
}

#[test]
fn only_a_script_with_a_type_of_javascript_runs() {
    let markup = "<script type=application/x-javascript>console.log('old')</script>
        <script type=template/javascript>console.log('template')</script>";
    assert_eq!(logs(&page(markup)), ["old"]);
}

#[test]
fn texts_are_made_and_stored_as_in_a_browser() {
    let source = r"t.value = 'a\r\nb\rc';
        log(JSON.stringify(t.value), new Text(undefined).length, document.createTextNode(undefined).data)";
    assert_eq!(logs(&script("<textarea id=t></textarea>", source)), [r#""a\nb\nc" 0 undefined"#]);
}
