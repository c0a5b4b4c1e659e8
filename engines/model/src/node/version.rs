//! The differences between versions of Node and of libuv that bear on the loop.

use loopcheck_core::{Libuv, NodeHost};

/// How the loop of one release of Node behaves.
#[derive(Debug, Clone, Copy)]
pub(super) struct Version {
    /// Each timer list has a libuv timer of its own, and no drain separates timers or immediates.
    pub drains_only_between_lists: bool,
    /// The first drain is the last thing that the main script does, so an exception skips it.
    pub main_script_drains: bool,
    /// Modules are read on the thread pool, so the entry point runs in the poll phase.
    pub loads_modules_on_pool: bool,
    /// The check phase starts with a drain, even if it has nothing else to do.
    pub check_opens_with_drain: bool,
    /// Where Linux allows it, file requests go through io_uring, which poll may visit after the ports.
    pub may_use_io_uring: bool,
}

impl Version {
    pub fn of(host: NodeHost) -> Version {
        let major = host.major;
        Version {
            drains_only_between_lists: major < 11,
            main_script_drains: major < 12,
            loads_modules_on_pool: loads_modules_on_pool(host),
            check_opens_with_drain: (11..26).contains(&major),
            may_use_io_uring: matches!(host.release(), (20, 3..=11)),
        }
    }
}

/// Whether ES modules are read on the thread pool. Node reads them at once since 22.18 and 24.3.
pub fn loads_modules_on_pool(host: NodeHost) -> bool {
    !host.is_since(&[(22, 18), (24, 3)])
}

/// How one libuv behaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Uv {
    /// Timers run at the end of a turn, and once before the first.
    pub timers_after_poll: bool,
    /// A timer that falls due during the timers phase runs in that phase.
    pub rechecks_timers: bool,
    /// A server accepts every waiting connection in one poll, and not only the first.
    pub accepts_all: bool,
    /// The last bytes from a peer that has hung up are followed at once by the end.
    /// `None` if the host stands for libuvs of both kinds.
    pub ends_at_hang_up: Option<bool>,
}

impl Uv {
    /// The libuvs that a host stands for. Distributions link old Nodes to a current one.
    pub fn all_of(host: NodeHost) -> Vec<Uv> {
        // One minor version for each way of behaving.
        let built_with: &[u32] = match host.release() {
            (10, _) => &[34],
            (18, _) | (20, ..3) => &[44, 46, 52],
            (20, _) => &[46, 52],
            _ => &[52],
        };
        let minors = host.libuv.map_or(built_with.to_vec(), |Libuv { minor }| vec![minor]);
        minors
            .into_iter()
            .map(|minor| Uv {
                timers_after_poll: minor >= 45,
                rechecks_timers: minor < 48,
                accepts_all: minor < 45,
                // 52 stands for every libuv since 48, unless it was named.
                ends_at_hang_up: (host.libuv.is_some() || minor < 52).then_some(minor < 52),
            })
            .collect()
    }
}
