//! The language of each host.

use loopcheck_core::Host;

/// How a host's engine differs from today's ECMAScript.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Dialect {
    /// V8 6.8. It wraps even a promise in another to await it.
    pub is_node_10: bool,
    /// It has nothing of ES2020 or later.
    pub lacks_new_syntax: bool,
    /// It has no `v` flag for regular expressions.
    pub lacks_unicode_sets: bool,
    /// `yield*` awaits each value that it passes on.
    pub awaits_delegated_values: bool,
    /// A plain iterator is not closed when it gives `for await` or `yield*` a rejected promise.
    pub leaves_iterators_open: bool,
}

impl Dialect {
    pub fn of(host: Host) -> Dialect {
        let before = |major: u32| matches!(host, Host::Node(node) if node.major < major);
        Dialect {
            is_node_10: before(12),
            lacks_new_syntax: before(12),
            lacks_unicode_sets: before(20),
            awaits_delegated_values: before(20),
            leaves_iterators_open: before(24),
        }
    }
}
