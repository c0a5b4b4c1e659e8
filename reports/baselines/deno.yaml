# Deno is judged against the version of Node that it claims to be.
engine: deno
failures:
- case: closing/close-from-close
  versions: '2.9'
  rule: close-callbacks
  reason: Fires a port's `close` event without waiting for a close phase, so a port closed by a close listener beats the next immediate.
- case: closing/global-port-is-an-emitter
  versions: '2.9'
  rule: event-target
  reason: A port of the global `MessageChannel` has no `on` method in a program that has not loaded `worker_threads`.
- case: closing/last-closed-first
  versions: '2.9'
  rule: close-callbacks
  reason: Fires `close` events in the order of closing, with no ticks between them.
- case: closing/same-turn-as-check
  versions: '2.9'
  rule: close-callbacks
  reason: Fires a port's `close` event between two immediates of one batch, not after the check phase.
- case: closing/twin-closes-a-turn-later
  versions: '2.9'
  rule: close-callbacks
  reason: Fires `close` before the poll phase has delivered the last message, and closes the twin in the same turn.
- case: entry/before-exit-settles-await
  versions: '2.9'
  rule: process-exit
  reason: Fails over an unsettled top-level `await` without emitting `beforeExit`, whose listener would have settled it.
- case: entry/module-callbacks-are-ordinary
  versions: '2.9'
  rule: tick-drain
  reason: Runs an immediate's microtasks before its ticks when the entry point is an ES module.
- case: entry/module-throws
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Does not fire `exit` when it crashes.
- case: entry/module-tick-before-zero-timer
  versions: '2.9'
  rule: tick-drain
  reason: Runs a due timer before the ticks of an ES module's body.
- case: entry/unsettled-top-level-await
  versions: '2.9'
  rule: entry-point
  reason: Ends an unsettled top-level `await` with status 1, not 13, and emits neither `beforeExit` nor `exit`.
- case: exceptions/crash-abandons-queues
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Runs microtasks, timers and ticks after the main script throws, and then crashes without firing `exit`.
- case: exceptions/handler-adds-a-turn
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Gives the loop no further turn after a handled exception, so the unreferenced immediate never runs.
- case: exceptions/handler-throws
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Calls an exception handler that throws a second time, and ends with status 1, not 7.
- case: exceptions/in-file-callback
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Calls the handler for a file callback's exception only after the drain.
- case: exceptions/in-immediate
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Drains after an immediate throws; Node first runs the next immediate.
- case: exceptions/in-last-immediate
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Leaves new immediates for the next turn when the last of a batch throws; Node runs them in the same phase.
- case: exceptions/in-main-script
  versions: '2.9'
  rule: uncaught-exceptions
  reason: After a handled exception in the main script, leaves its tick until after microtasks and an overdue timer.
- case: exceptions/in-port-listener
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Delivers a port's next message in the same turn after its listener throws.
- case: exceptions/in-tick
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Goes on with the drain after a tick throws; Node 26 leaves the other ticks until after the next immediate.
- case: exceptions/in-timer-same-list
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Drains after a timer throws; Node first runs the next timer of the same list.
- case: exceptions/monitor-comes-first
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Does not fire `exit` when it crashes.
- case: exit/natural-exit-runs-microtasks
  versions: '2.9'
  rule: process-exit
  reason: Runs microtasks between two `exit` listeners.
- case: exit/new-work-restarts
  versions: '2.9'
  rule: process-exit
  sometimes: true
  reason: Can skip the `beforeExit` that should follow a file request made by the previous one.
- case: exit/ticks-do-not-restart
  versions: '2.9'
  rule: tick-drain
  reason: Runs a `beforeExit` listener's microtasks before its ticks.
- case: files/every-call-leaves-the-drain
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can call back before the ticks and microtasks of its caller are done.
- case: files/before-ports-in-poll
  versions: '2.9'
  rule: port-delivery
  reason: Delivers a message posted by a file callback only after that turn's immediates.
- case: files/callback-drains
  versions: '2.9'
  rule: tick-drain
  reason: Runs a file callback's microtasks before its ticks, and can run a second callback before either.
- case: files/descriptor-calls
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
- case: files/directory-calls
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
- case: files/follow-up-needs-a-turn
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
- case: files/handle-calls
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
- case: files/never-before-the-drain
  versions: '2.9'
  rule: loop-phases
  reason: In the first turn, delivers a finished file request before an overdue timer.
- case: files/promise-resumes-in-poll
  versions: '2.9'
  rule: loop-phases
  sometimes: true
  reason: After a file callback, can run a due timer before the immediates.
- case: files/request-from-listener
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made by a port's listener before that turn's immediates.
- case: files/waits-for-microtask-chain
  versions: '2.9'
  rule: tick-drain
  sometimes: true
  reason: Can run a file callback in the middle of a promise chain.
- case: handles/clear-drops-empty-list
  versions: '2.9'
  rule: timer-handles
  reason: Keeps the emptied list of a cleared timer, so a later timer of that delay takes its early place.
- case: handles/two-refreshes-give-one-run
  versions: '2.9'
  rule: timer-handles
  reason: Runs a timer once for each of two refreshes, if the first came from its own callback.
- case: handles/unref-alone-never-runs
  versions: '2.9'
  rule: timer-handles
  reason: Runs an overdue unreferenced timer, and an unreferenced immediate with it, although nothing keeps the loop alive.
- case: loading/imported-body-is-a-microtask
  versions: '2.9'
  rule: tick-drain
  reason: Runs the ticks of a dynamically imported module before its microtasks.
- case: phases/full-cycle
  versions: '2.9'
  rule: close-callbacks
  reason: Fires a port's `close` event before the poll and check phases, not after them.
- case: phases/immediate-first-after-io
  versions: '2.9'
  rule: loop-phases
  sometimes: true
  reason: After a file callback, can run a due timer before the immediates.
- case: phases/last-pass-runs-unref-timer
  versions: '2.9'
  rule: loop-phases
  reason: Tests whether the loop is alive before the timers, as libuv did before 1.45, although it claims 1.52.
- case: phases/timer-immediate-and-file
  versions: '2.9'
  rule: loop-phases
  sometimes: true
  reason: After a file callback, can run a due timer before the immediates.
- case: phases/unref-immediate-after-last-timer
  versions: '2.9'
  rule: loop-phases
  reason: Tests whether the loop is alive before the timers, as libuv did before 1.45, although it claims 1.52.
- case: ports/backlog-in-one-turn
  versions: '2.9'
  rule: port-delivery
  reason: Yields after about 255 messages; Node delivers 1,000, or the whole backlog.
- case: ports/broadcast-among-ports
  versions: '2.9'
  rule: port-delivery
  reason: Has not delivered a broadcast by the first immediate, which closes the channel.
- case: ports/broadcast-by-channel
  versions: '2.9'
  rule: port-delivery
  reason: Delivers broadcasts message by message, as browsers do, not channel by channel.
- case: ports/close-before-poll
  versions: '2.9'
  rule: port-delivery
  reason: Delivers a waiting message to a port that has been closed.
- case: ports/closing-port-takes-newcomer
  versions: '2.9'
  rule: port-delivery
  reason: Drops a message that is posted after `close()`; Node's port takes messages until the close phase.
- case: ports/creation-order
  versions: '2.9'
  rule: port-delivery
  reason: Serves ports in the order of posting, not of their creation.
- case: ports/drain-between-messages
  versions: '2.9'
  rule: tick-drain
  reason: Runs microtasks between two messages, but leaves ticks until after the last.
- case: ports/one-port-at-a-time
  versions: '2.9'
  rule: port-delivery
  reason: Alternates between two ports; Node empties one before the next.
- case: ports/reply-direction
  versions: '2.9'
  rule: port-delivery
  reason: Delivers a reply to a newer port only after that turn's immediates.
- case: ports/thousand-a-turn
  versions: '2.9'
  rule: port-delivery
  reason: Yields after about 255 messages; Node delivers 1,000, or the whole backlog.
- case: ports/unref-drops-message
  versions: '2.9'
  rule: port-delivery
  reason: Delivers a message to an unreferenced port although nothing keeps the loop alive.
- case: ports/waits-for-microtask-chain
  versions: '2.9'
  rule: tick-drain
  reason: Delivers a message in the middle of a promise chain.
- case: sleeping/signal-timeout-is-unreferenced
  versions: '2.9'
  rule: promise-timers
  reason: Keeps the process alive for an `AbortSignal.timeout` that has a listener.
- case: targets/added-during-dispatch
  versions: '2.9'
  rule: event-target
  reason: Skips a listener added during dispatch, as browsers do.
- case: targets/async-listener-rejects
  versions: '2.9'
  rule: event-target
  reason: Reports an async listener's rejection as an unhandled rejection, not as an uncaught exception.
- case: targets/throw-is-a-tick
  versions: '2.9'
  rule: event-target
  reason: Crashes during dispatch when a listener throws, before the earlier tick and without firing `exit`.
- case: targets/throw-is-deferred
  versions: '2.9'
  rule: event-target
  reason: Reports a listener's exception during dispatch, not from a tick.
- case: ticks/warning-keeps-ticks-first
  versions: '2.9'
  rule: tick-drain
  reason: Runs a callback's microtasks before its ticks if the callback emits a warning.
- case: timers/rearm-from-cached-time
  versions: '2.9'
  rule: timer-rearm
  sometimes: true
  reason: Can let a timer that became overdue inside another timer miss a second turn.
- case: unhandled/crash-after-drain
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Does not fire `exit` when it crashes.
