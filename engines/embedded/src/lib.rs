//! The executor that needs nothing installed: JavaScript on Boa, with the hosts' core APIs.
//!
//! It runs in this process, and a hostile program can abort that: use a child process for
//! programs that you do not trust.

mod browser;
mod js;
mod node;
mod platform;

use loopcheck_core::{Host, SyntaxError};
use loopcheck_model::{Model, Subject};

use js::OnBoa;
pub use js::can_see_arguments;
use platform::Platform;

/// Parses the program, and puts `question` to its model. It may be put more than once.
pub fn ask<T>(subject: Subject, question: impl Fn(Model) -> T) -> Result<T, SyntaxError> {
    match subject.host {
        Host::Node(host) => {
            let node = node::Node::new(subject, host);
            node.check_syntax()?;
            Ok(OnBoa::ask(&node, |executor| question(Model::Node(executor))))
        }
        Host::Ecmascript | Host::Wintertc | Host::Browser => browser::Browser::ask(subject, |browser| {
            browser.check_syntax()?;
            Ok(OnBoa::ask(browser, |executor| question(Model::Browser(executor))))
        }),
    }
}
