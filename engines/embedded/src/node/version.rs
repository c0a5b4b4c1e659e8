//! How Node's JavaScript differs between versions.
//!
//! Which names exist in which version is in `js/surface/node.txt`, and how V8's `await` and
//! `yield*` differ is in `js::rewrite`.

/// How one major version of Node behaves, as of its latest release.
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
    /// `readFile` and `writeFile` take one trip to the thread pool.
    pub single_trip_files: bool,
    /// A larger file is moved in pieces.
    pub bytes_in_one_trip: usize,
    /// `fs.promises.readFile` reads until it gets nothing, even if it knows the size.
    pub promises_read_to_the_end: bool,
    /// A dependent signal joins its sources only when it gets a listener.
    pub follows_signals_lazily: bool,
    /// `exit` listeners are told of the 13 that an unsettled top-level `await` gives.
    pub announces_unsettled_await: bool,
    pub requires_es_modules: bool,
    pub import_steps: ImportSteps,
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
    pub fn of(major: u32) -> Version {
        Version {
            major,
            has_old_timers: major < 11,
            rejections_throw: major >= 15,
            reports_rejection_snapshot: major >= 20,
            monitors_exceptions: major >= 12,
            captures_rejections: major >= 12,
            counts_one_listener: major >= 18,
            reports_last_removal: major >= 22,
            has_old_errors: major < 12,
            makes_sync_errors_in_javascript: major < 20,
            keeps_current_target: major < 20,
            heeds_passive: major >= 22,
            limits_signal_listeners: major < 22,
            writes_report_null: major >= 20,
            has_es_modules: major >= 12,
            has_meta_paths: major >= 20,
            has_meta_main: major >= 22,
            loads_modules_on_pool: major < 22,
            checks_promise_delays: major >= 20,
            warns_of_odd_delays: major >= 24,
            marks_dependants_first: major >= 22,
            single_trip_files: major >= 26,
            bytes_in_one_trip: if major < 18 { 8 * 1024 } else { 64 * 1024 },
            promises_read_to_the_end: major < 18,
            follows_signals_lazily: major == 24,
            announces_unsettled_await: major >= 22,
            requires_es_modules: major >= 20,
            import_steps: ImportSteps::of(major),
        }
    }
}
