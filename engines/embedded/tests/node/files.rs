//! What file calls give. The logs are those of real Node.

use loopcheck_core::Program;

use crate::common::*;

fn with_fs(code: &str, host: &str) -> Vec<String> {
    logs(&format!("const fs = require('fs'); {code}"), host)
}

#[test]
fn an_error_names_its_system_call_and_its_paths() {
    for (call, message) in [
        ("lstatSync('a')", "-2 ENOENT: no such file or directory, lstat 'a'"),
        ("renameSync('a', 'b')", "-2 ENOENT: no such file or directory, rename 'a' -> 'b'"),
        ("writeFileSync('.', '')", "-21 EISDIR: illegal operation on a directory, open '.'"),
        ("mkdirSync('.')", "-17 EEXIST: file already exists, mkdir '.'"),
    ] {
        let code = format!("try {{ fs.{call} }} catch (error) {{ console.log(error.errno, error.message) }}");
        assert_eq!(with_fs(&code, "node"), [message]);
    }
    let keys = "try { fs.statSync('a') } catch (error) { console.log(...Object.keys(error)) }";
    assert_eq!(with_fs(keys, "node@18"), ["errno syscall code path"]);
    assert_eq!(with_fs(keys, "node@24"), ["errno code syscall path"]);
}

#[test]
fn a_folder_shows_what_the_program_did_to_it() {
    let code = "fs.mkdirSync('a'); fs.mkdirSync('a/d'); fs.writeFileSync('a/b', '1'); fs.renameSync('a/b', 'a/c');
        fs.accessSync('a/c', fs.constants.R_OK);
        for (const item of fs.readdirSync('a', { withFileTypes: true })) console.log(item.name, item.isFile());
        console.log(fs.existsSync('a/b'), fs.existsSync(undefined))";
    assert_eq!(with_fs(code, "node"), ["c true,d false,false false"]);
}

#[test]
fn a_slice_of_a_buffer_shares_its_bytes() {
    let source = "const whole = Buffer.from('abc'), part = whole.slice(1); part[0] = 66;
        console.log(`${whole}`, part.toString('hex'), `${Buffer.concat([part, whole])}`, whole instanceof Uint8Array)";
    assert_eq!(logs(source, "node"), ["aBc 4263 BcaBc true"]);
}

#[test]
fn a_module_finds_a_file_beside_it_by_url() {
    let program = Program {
        files: [("data/a.txt".to_owned(), "text".to_owned())].into(),
        ..Program::module(
            "import { readFile } from 'node:fs/promises';
            console.log(await readFile(new URL('./x/../data/a.txt', import.meta.url), 'utf8'), import.meta.main)",
        )
    };
    assert_eq!(logs_of(&program, "node@20"), ["text undefined"]);
    assert_eq!(logs_of(&program, "node@24"), ["text true"]);
}

#[test]
fn a_hash_takes_one_trip_to_the_thread_pool() {
    let source = "require('crypto').pbkdf2('a', 'b', 1, 8, 'sha256', (error) => console.log('hash', error));
        setImmediate(() => require('fs').writeSync(1, 'immediate\\n'))";
    assert_eq!(logs(source, "node"), ["hash null,immediate", "immediate,hash null"]);
}
