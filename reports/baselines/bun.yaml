# Bun is judged against the version of Node that it claims to be.
engine: bun
failures:
- case: closing/close-from-close
  versions: '1.5'
  rule: close-callbacks
  reason: Fires a port's `close` event without waiting for a close phase, so a port closed by a close listener beats the next immediate.
- case: closing/global-port-is-an-emitter
  versions: '1.5'
  rule: event-target
  reason: A port of the global `MessageChannel` has no `on` method in a program that has not loaded `worker_threads`.
- case: closing/last-closed-first
  versions: '1.5'
  rule: close-callbacks
  reason: Fires `close` events in the order of closing; Node reports the last closed port first.
- case: closing/same-turn-as-check
  versions: '1.5'
  rule: close-callbacks
  reason: Fires a port's `close` event between two immediates of one batch, not after the check phase.
- case: closing/twin-closes-a-turn-later
  versions: '1.5'
  rule: close-callbacks
  reason: Fires `close` before the poll phase has delivered the last message, and closes the twin in the same turn.
- case: entry/module-microtasks-first
  versions: '1.5'
  rule: entry-point
  reason: Runs an ES module's ticks before its microtasks, as if it were CommonJS.
- case: entry/module-overdue-timer
  versions: '1.5'
  rule: loop-phases
  reason: Begins the first turn with immediates, so they beat a timer that is already overdue.
- case: entry/tick-waits-for-top-level-awaits
  versions: '1.5'
  rule: entry-point
  reason: Runs an ES module's tick before the first top-level `await` resumes.
- case: exceptions/crash-abandons-queues
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Runs ticks and microtasks after the main script throws, before it crashes.
- case: exceptions/handler-adds-a-turn
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Gives the loop no further turn after a handled exception, so the unreferenced immediate never runs.
- case: exceptions/handler-throws
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Fires `exit` when the exception handler itself throws.
- case: exceptions/in-last-immediate
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Leaves new immediates for the next turn when the last of a batch throws; Node runs them in the same phase.
- case: exceptions/in-main-script
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Runs ticks and microtasks before it calls the handler for the main script's exception.
- case: exceptions/in-microtask
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
- case: exceptions/in-port-listener
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Delivers a port's next message in the same turn after its listener throws.
- case: exceptions/in-tick
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Goes on with the drain after a tick throws; Node 26 leaves the other ticks until after the next immediate.
- case: exceptions/in-timer-same-list
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Drains after a timer throws; Node first runs the next timer of the same list.
- case: exceptions/monitor-comes-first
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Runs the next immediate of the batch after an exception that nothing handles.
- case: exit/natural-exit-runs-microtasks
  versions: '1.5'
  rule: process-exit
  reason: Drops the microtasks that an `exit` listener queues at a natural end.
- case: exit/restart-begins-with-timers
  versions: '1.5'
  rule: loop-phases
  reason: After `beforeExit`, restarts the loop with immediates, so they beat an overdue timer.
- case: files/descriptor-calls
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
- case: files/directory-calls
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
- case: files/follow-up-needs-a-turn
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
- case: files/handle-calls
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
- case: files/never-before-the-drain
  versions: '1.5'
  rule: loop-phases
  reason: In the first turn, delivers a finished file request before an overdue timer.
- case: files/promise-resumes-in-poll
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
- case: files/request-from-listener
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made by a port's listener before that turn's immediates.
- case: handles/clear-keeps-list-expiry
  versions: '1.5'
  rule: timer-lists
  reason: Runs overdue timers by deadline, with no list for each duration.
- case: handles/clear-unref-keeps-empty-list
  versions: '1.5'
  rule: timer-lists
  reason: Runs overdue timers by deadline, with no list for each duration.
- case: handles/unref-alone-never-runs
  versions: '1.5'
  rule: timer-handles
  reason: Runs an overdue unreferenced timer although nothing keeps the loop alive.
- case: immediates/unref-rides-along
  versions: '1.5'
  rule: timer-handles
  reason: Drops an unreferenced immediate that follows the last referenced one of its batch.
- case: intervals/timer-from-callback-goes-first
  versions: '1.5'
  rule: interval-restart
  sometimes: true
  reason: Orders timers by deadline alone, so an interval's next round can beat a timer of the same delay set in its callback.
- case: loading/commonjs-imported-by-module
  versions: '1.5'
  rule: entry-point
  reason: Runs the ticks of a module graph before its microtasks.
- case: loading/dynamic-import-vs-immediate
  versions: '1.5'
  rule: module-loading
  sometimes: true
  reason: Can take a turn of the loop to import a local file.
- case: loading/imported-body-is-a-microtask
  versions: '1.5'
  rule: tick-drain
  reason: Runs the ticks of a dynamically imported module before its microtasks.
- case: phases/full-cycle
  versions: '1.5'
  rule: close-callbacks
  reason: Fires a port's `close` event before the poll and check phases, not after them.
- case: phases/overdue-timer-first
  versions: '1.5'
  rule: loop-phases
  reason: Begins the first turn with immediates, so they beat a timer that is already overdue.
- case: phases/unref-immediate-after-first-pass
  versions: '1.5'
  rule: loop-phases
  reason: Ends after the first pass over the timers, without the check phase in which an unreferenced immediate would run.
- case: ports/broadcast-among-ports
  versions: '1.5'
  rule: port-delivery
  reason: Serves ports and channels in the order of posting, not of their creation.
- case: ports/broadcast-by-channel
  versions: '1.5'
  rule: port-delivery
  reason: Delivers broadcasts message by message, as browsers do, not channel by channel.
- case: ports/closing-port-takes-newcomer
  versions: '1.5'
  rule: port-delivery
  reason: Drops a message that is posted after `close()`; Node's port takes messages until the close phase.
- case: ports/creation-order
  versions: '1.5'
  rule: port-delivery
  reason: Serves ports and channels in the order of posting, not of their creation.
- case: ports/reply-direction
  versions: '1.5'
  rule: port-delivery
  reason: Delivers a reply to an older port in the same turn.
- case: ports/thousand-a-turn
  versions: '1.5'
  rule: port-delivery
  reason: Yields after 1,024 chained messages, not 1,000.
- case: ports/unref-drops-message
  versions: '1.5'
  rule: port-delivery
  reason: Delivers a message to an unreferenced port although nothing keeps the loop alive.
- case: promises/finally-passes-value-late
  versions: '1.5'
  rule: promise-finally
  reason: Passes on the outcome of `finally` two microtasks early when the callback returns a plain value.
- case: promises/finally-rejection-vs-throw
  versions: '1.5'
  rule: promise-finally
  reason: Passes on the outcome of `finally` two microtasks early when the callback returns a plain value.
- case: promises/finally-returns-promise
  versions: '1.5'
  rule: promise-finally
  reason: Passes on the outcome of `finally` early when the callback returns a promise (by one microtask) or a thenable (by two).
- case: promises/finally-waits
  versions: '1.5'
  rule: promise-finally
  reason: Goes on two microtasks after the promise that a `finally` callback returned, not three.
- case: sleeping/abort-takes-six-steps
  versions: '1.5'
  rule: promise-timers
  reason: Rejects an aborted promise timer after two microtasks, not six.
- case: sleeping/interval-starts-on-first-pull
  versions: '1.5'
  rule: promise-timers
  reason: Starts a promise interval when it is created, not at the first `next`.
- case: sleeping/scheduler-wait
  versions: '1.5'
  rule: loop-phases
  reason: Begins the first turn with immediates, so they beat a timer that is already overdue.
- case: targets/added-during-dispatch
  versions: '1.5'
  rule: event-target
  reason: Skips a listener added during dispatch, as browsers do.
- case: targets/async-listener-rejects
  versions: '1.5'
  rule: event-target
  reason: Reports an async listener's rejection ahead of the microtasks that are already queued.
- case: targets/capture-has-no-priority
  versions: '1.5'
  rule: event-target
  reason: Calls capturing listeners first, as browsers do.
- case: targets/throw-is-a-tick
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Runs the next tick after an exception that nothing handles.
- case: targets/throw-is-deferred
  versions: '1.5'
  rule: event-target
  reason: Reports a listener's exception during dispatch, not from a tick.
- case: ticks/after-await-in-callback
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
- case: ticks/await-a-tick
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
- case: ticks/drain-repeats
  versions: '1.5'
  rule: loop-phases
  reason: Begins the first turn with immediates, so they beat a timer that is already overdue.
- case: ticks/queued-by-microtask
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
- case: ticks/write-callback-is-a-tick
  versions: '1.5'
  rule: tick-drain
  reason: Calls a write's callback ahead of a tick that was queued before the write.
- case: timers/lists-not-deadlines
  versions: '1.5'
  rule: timer-lists
  reason: Runs overdue timers by deadline, with no list for each duration.
- case: timers/tick-cannot-postpone-next-timer
  versions: '1.5'
  rule: timer-drain
  reason: Picks the next timer only after the drain, so a tick's `refresh` postpones it.
- case: unhandled/batch-has-no-drain
  versions: '1.5'
  rule: unhandled-rejections
  reason: Never runs what an `unhandledRejection` listener queues if the loop has no other work.
- case: unhandled/becomes-exception
  versions: '1.5'
  rule: unhandled-rejections
  reason: Ends the process over an unhandled rejection without offering it to the `uncaughtException` handler.
- case: unhandled/between-timers
  versions: '1.5'
  rule: unhandled-rejections
  reason: Reports a timer's rejection only after the other due timers.
- case: unhandled/crash-after-drain
  versions: '1.5'
  rule: unhandled-rejections
  reason: Runs a waiting immediate before it crashes over an unhandled rejection.
- case: unhandled/handled-within-batch
  versions: '1.5'
  rule: unhandled-rejections
  reason: Skips a rejection that the listener handled earlier in the batch, as Node 18 did, and never runs that handler.
- case: unhandled/listener-ticks-first
  versions: '1.5'
  rule: unhandled-rejections
  reason: Never runs what an `unhandledRejection` listener queues if the loop has no other work.
- case: unhandled/rejected-by-listener
  versions: '1.5'
  rule: unhandled-rejections
  reason: Reports a rejection made by the listener before the listener's microtasks have run.
- case: wrappers/callbackify-uses-a-tick
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
- case: wrappers/promisified-timers
  versions: '1.5'
  rule: loop-phases
  reason: Begins the first turn with immediates, so they beat a timer that is already overdue.
