//! How Node's JavaScript differs between versions.
//!
//! Which names exist in which version is in `js/surface/node.txt`, and how V8's `await` and
//! `yield*` differ is in `js::rewrite`.

use loopcheck_core::NodeHost;

/// How one release of Node behaves.
#[derive(Debug, Clone, Copy)]
pub(super) struct Version {
    pub major: u32,
    /// `unref()` gives a timer a libuv timer of its own, a delay keeps its fraction, an interval that
    /// throws stops, and a handle has no number.
    pub has_old_timers: bool,
    /// An unhandled rejection is an uncaught exception, not a warning.
    pub rejections_throw: bool,
    /// Rejections are reported from a snapshot, even if a listener has handled one meanwhile.
    pub reports_rejection_snapshot: bool,
    /// `uncaughtExceptionMonitor` comes before `uncaughtException`.
    pub monitors_exceptions: bool,
    /// An emitter can turn a listener's rejection into an `error` event.
    pub captures_rejections: bool,
    /// `listenerCount` can count one function.
    pub counts_one_listener: bool,
    /// Taking off an emitter's only listener emits `removeListener`, if that is what it listened to.
    pub reports_last_removal: bool,
    /// The `name` of one of Node's errors ends with its code, and a wrong callback has a code of its own.
    pub has_old_errors: bool,
    /// The errors of `fs`'s `Sync` calls have `syscall` before `code`.
    pub makes_sync_errors_in_javascript: bool,
    /// An event keeps its `currentTarget` after a listener has returned.
    pub keeps_current_target: bool,
    /// `preventDefault` does nothing in a passive listener.
    pub heeds_passive: bool,
    /// Many listeners on an `AbortSignal` give a warning, as on any other target.
    pub limits_signal_listeners: bool,
    /// A `write` that went well gives its callback `null`, and not nothing.
    pub writes_report_null: bool,
    pub has_es_modules: bool,
    /// `import.meta` has `filename` and `dirname`.
    pub has_meta_paths: bool,
    pub has_meta_main: bool,
    /// Modules are read on the thread pool, so the entry point runs in the poll phase.
    pub loads_modules_on_pool: bool,
    /// `timers/promises` rejects a delay that is not a number.
    pub checks_promise_delays: bool,
    /// A negative or NaN delay gives a warning, once.
    pub warns_of_odd_delays: bool,
    /// Aborting marks dependent signals before any listener runs.
    pub marks_dependants_first: bool,
    /// `readFile` takes one trip to the thread pool.
    pub single_trip_reads: bool,
    /// So does `writeFile`.
    pub single_trip_writes: bool,
    /// A larger file is moved in pieces.
    pub bytes_in_one_trip: usize,
    /// `fs.promises.readFile` reads until it gets nothing, even if it knows the size.
    pub promises_read_to_the_end: bool,
    /// A dependent signal joins its sources only when it gets a listener.
    pub follows_signals_lazily: bool,
    /// `exit` listeners are told of the 13 that an unsettled top-level `await` gives.
    pub announces_unsettled_await: bool,
    pub requires_es_modules: bool,
    /// A `.js` file outside a typed package is an ES module if it has a module's syntax.
    pub detects_modules: bool,
    /// CommonJS has an export named `module.exports`.
    pub exports_module_exports: bool,
    /// `import()` reads CommonJS on the thread pool too.
    pub reads_commonjs_on_pool: bool,
    pub import_steps: ImportSteps,
    /// The steps change in many minor releases, and are those of the major's checked one.
    pub has_known_import_steps: bool,
    pub has_any_signal: bool,
}

/// How many microtasks the module loader takes, up to and including the one named.
#[derive(Debug, Clone, Copy)]
pub(super) struct ImportSteps {
    /// From `import()` to running a built-in module, a CommonJS file, or any other source.
    pub to_builtin: u8,
    pub to_commonjs: u8,
    pub to_source: u8,
    /// From the end of a module to a reaction of the `import()` promise.
    pub after: u8,
    /// From `import()` to that reaction, if the module has run before or does not exist.
    pub cached: u8,
    pub missing: u8,
    /// Added to the last three when CommonJS calls `import()`.
    pub from_commonjs: u8,
    /// From a throw in the entry point to `uncaughtException`.
    pub to_uncaught: u8,
}

impl ImportSteps {
    const fn of(major: u32) -> ImportSteps {
        let [to_builtin, to_commonjs, to_source, after, cached, missing, from_commonjs, to_uncaught] =
            match major {
                ..=18 => [15, 14, 16, 5, 8, 4, 1, 3],
                19..=20 => [11, 11, 12, 5, 8, 4, 0, 3],
                21..=22 => [8, 8, 8, 6, 9, 5, 0, 4],
                23.. => [5, 5, 5, 6, 8, 5, 0, 4],
            };
        ImportSteps { to_builtin, to_commonjs, to_source, after, cached, missing, from_commonjs, to_uncaught }
    }
}

impl Version {
    pub fn of(host: NodeHost) -> Version {
        let (major, minor) = host.release();
        Version {
            major,
            has_old_timers: major < 11,
            rejections_throw: major >= 15,
            reports_rejection_snapshot: host.is_since(&[(20, 15), (22, 2)]),
            monitors_exceptions: major >= 12,
            captures_rejections: major >= 12,
            counts_one_listener: major >= 18,
            reports_last_removal: major >= 22,
            has_old_errors: major < 12,
            makes_sync_errors_in_javascript: !host.is_since(&[(20, 8)]),
            keeps_current_target: !host.is_since(&[(20, 19), (22, 10)]),
            heeds_passive: host.is_since(&[(22, 22), (24, 10)]),
            limits_signal_listeners: !host.is_since(&[(22, 13)]),
            writes_report_null: major >= 20,
            has_es_modules: major >= 12,
            has_meta_paths: host.is_since(&[(20, 11)]),
            has_meta_main: host.is_since(&[(22, 18), (24, 2)]),
            loads_modules_on_pool: loopcheck_model::node::loads_modules_on_pool(host),
            checks_promise_delays: host.is_since(&[(20, 18), (22, 8)]),
            warns_of_odd_delays: major >= 24,
            marks_dependants_first: host.is_since(&[(22, 10)]),
            single_trip_reads: host.is_since(&[(26, 8)]),
            single_trip_writes: host.is_since(&[(26, 9)]),
            bytes_in_one_trip: if major < 18 { 8 * 1024 } else { 64 * 1024 },
            promises_read_to_the_end: major < 18,
            follows_signals_lazily: matches!((major, minor), (24, 16..=21) | (26, 1..=9)),
            announces_unsettled_await: host.is_since(&[(22, 15)]),
            requires_es_modules: host.is_since(&[(20, 19), (22, 12)]),
            detects_modules: host.is_since(&[(20, 19), (22, 7)]),
            exports_module_exports: major >= 24,
            reads_commonjs_on_pool: matches!((major, minor), (20, ..19) | (22, ..10)),
            has_known_import_steps: matches!(
                (major, minor),
                (..=18, _) | (20, 20..) | (22, 20..) | (24, 12..) | (26, ..12)
            ),
            has_any_signal: !matches!((major, minor), (20, ..3)),
            import_steps: ImportSteps::of(major),
        }
    }
}
