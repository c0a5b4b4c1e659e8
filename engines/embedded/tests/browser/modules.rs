//! When `import()` needs a task.

use loopcheck_core::Program;

use crate::{logs, script};

fn with_files(files: &[(&str, &str)], source: &str) -> Program {
    let files = files.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
    Program { files, ..script("", source) }
}

#[test]
fn a_second_import_goes_by_what_the_first_left_in_the_module_map() {
    let source = "const again = async () => {
        import('./a.js').then(() => log('fulfilled'), () => log('rejected'));
        for (const turn of [1, 2, 3]) log(await turn);
    };
    import('./a.js').then(again, again);";
    for (files, log) in [
        // One microtask links and evaluates, and the next resolves the promise.
        (&[("a.js", "export {};")][..], "1,2,fulfilled,3"),
        (&[("a.js", "throw 0;")], "1,2,rejected,3"),
        (&[("a.js", "import { none } from './b.js';"), ("b.js", "")], "1,rejected,2,3"),
        (&[("a.js", "let let;")], "rejected,1,2,3"),
        // A fetch that failed is made again.
        (&[], "1,2,3,rejected"),
        (&[("a.js", "import './gone.js';")], "1,2,3,rejected"),
    ] {
        assert_eq!(logs(&with_files(files, source)), [log], "{files:?}");
    }
}

#[test]
fn graphs_go_on_in_one_task_only_if_they_share_the_file_that_comes_last() {
    let source = "for (const name of ['a', 'b']) {
        import(`./${name}.js`).then(async () => { log(name); log(await name.toUpperCase()); });
    }";
    let apart = [("a.js", "import './c.js';"), ("b.js", ""), ("c.js", "")];
    assert_eq!(logs(&with_files(&apart, source)), ["a,A,b,B", "b,B,a,A"]);
    let sharing = [("a.js", "import './c.js';"), ("b.js", "import './c.js';"), ("c.js", "")];
    assert_eq!(logs(&with_files(&sharing, source)), ["a,A,b,B", "a,b,A,B", "b,B,a,A", "b,a,B,A"]);
}

#[test]
fn a_module_may_end_in_an_export_with_no_semicolon() {
    let files = [("a.js", "const name = 'a'\nexport { name } // the end\n")];
    assert_eq!(logs(&with_files(&files, "import('./a.js').then(({ name }) => log(name));")), ["a"]);
}
