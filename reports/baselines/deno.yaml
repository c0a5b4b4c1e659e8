# Deno is judged against the version of Node that it claims to be.
engine: deno
failures:
- case: children/exit-destroys-input
  versions: '2.9'
  rule: child-processes
  reason: Leaves a child's input open when the child exits.
  excuses:
  - log:
    - spawn false
    - exit false
- case: children/exit-drains
  versions: '2.9'
  rule: child-processes
  reason: Runs microtasks before ticks after an I/O callback.
  excuses:
  - log:
    - microtask
    - tick
    - immediate
    - timer
- case: children/kill-is-not-exit
  versions: '2.9'
  rule: child-processes
  reason: Sets `signalCode` inside `kill`, before the child has exited.
  excuses:
  - log:
    - killed true SIGKILL
    - exit SIGKILL
    - close SIGKILL
- case: closing/close-from-close
  versions: '2.9'
  rule: close-callbacks
  reason: Fires a port's `close` event without waiting for a close phase, so a port closed by a close listener beats the next immediate.
  excuses: [[first closed, second closed, immediate]]
- case: closing/global-port-is-an-emitter
  versions: '2.9'
  rule: event-target
  reason: A port of the global `MessageChannel` has no `on` method in a program that has not loaded `worker_threads`.
  excuses: [{log: [], end: exit, code: 1}]
- case: closing/last-closed-first
  versions: '2.9'
  rule: close-callbacks
  reason: Fires `close` events in the order of closing, with no ticks between them.
  excuses: [[close A, close B, close C, tick A, tick B, tick C]]
- case: closing/same-turn-as-check
  versions: '2.9'
  rule: close-callbacks
  reason: Fires a port's `close` event between two immediates of one batch, not after the check phase.
  excuses: [[close, same batch, next batch]]
- case: closing/twin-closes-a-turn-later
  versions: '2.9'
  rule: close-callbacks
  reason: Fires `close` before the poll phase has delivered the last message, and closes the twin in the same turn.
  excuses: [[closed, last message, twin closed, next turn]]
- case: context/child-events
  versions: '2.9'
  rule: handle-context
  reason: Loses the `AsyncLocalStorage` store in the events of a child's output.
  excuses:
  - log:
    - spawn in A
    - data in none
    - exit in A
    - close in A
- case: context/client-socket
  versions: '2.9'
  rule: handle-context
  reason: Loses the `AsyncLocalStorage` store in a socket's events after `connect`.
  excuses:
  - log:
    - connect in A
    - data in none
    - end in none
    - close in none
- case: context/exit-covers-queued-work
  versions: '2.9'
  rule: async-context
  reason: Keeps the store for work that is queued inside `AsyncLocalStorage.exit`.
  excuses:
  - log:
    - inner immediate in A
    - outer immediate in A
- case: context/port-follows-creator
  versions: '2.9'
  rule: handle-context
  reason: Runs a port's listener with the store that was current when it was added.
  excuses:
  - log:
    - message in listener
- case: context/refused-connection
  versions: '2.9'
  rule: handle-context
  reason: Loses the `AsyncLocalStorage` store in a socket's `close` event.
  excuses:
  - log:
    - error in A
    - close in none
- case: context/uncaught-exception
  versions: '2.9'
  rule: async-context
  reason: Loses the store in an `uncaughtException` listener.
  excuses:
  - log:
    - listener in none
    - next immediate in none
- case: entry/before-exit-settles-await
  versions: '2.9'
  rule: process-exit
  reason: Fails over an unsettled top-level `await` without emitting `beforeExit`, whose listener would have settled it.
  excuses: [{log: [], end: exit, code: 1}]
- case: entry/module-callbacks-are-ordinary
  versions: '2.9'
  rule: tick-drain
  reason: Runs an immediate's microtasks before its ticks when the entry point is an ES module.
  excuses: [[microtask, tick]]
- case: entry/module-throws
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Does not fire `exit` when it crashes.
  excuses: [{log: [microtask], end: exit, code: 1}]
- case: entry/module-tick-before-zero-timer
  versions: '2.9'
  rule: tick-drain
  reason: Runs a due timer before the ticks of an ES module's body.
  excuses: [[timer, tick]]
- case: entry/unsettled-top-level-await
  versions: '2.9'
  rule: entry-point
  reason: Ends an unsettled top-level `await` with status 1, not 13, and emits neither `beforeExit` nor `exit`.
  excuses: [{log: [immediate], end: exit, code: 1}]
- case: exceptions/crash-abandons-queues
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Runs microtasks, timers and ticks after the main script throws, and then crashes without firing `exit`.
  excuses: [{log: [microtask, timer, tick], end: exit, code: 1}]
- case: exceptions/handler-adds-a-turn
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Gives the loop no further turn after a handled exception, so the unreferenced immediate never runs.
  excuses: [[uncaught]]
- case: exceptions/handler-throws
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Calls an exception handler that throws a second time, and ends with status 1, not 7.
  excuses: [{log: [handler, handler], end: exit, code: 1}]
- case: exceptions/in-file-callback
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Calls the handler for a file callback's exception only after the drain.
  excuses: any
- case: exceptions/in-immediate
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Drains after an immediate throws; Node first runs the next immediate.
  excuses: [[uncaught, tick, second, third]]
- case: exceptions/in-last-immediate
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Leaves new immediates for the next turn when the last of a batch throws; Node runs them in the same phase.
  excuses: [[uncaught, overdue timer, new immediate]]
- case: exceptions/in-main-script
  versions: '2.9'
  rule: uncaught-exceptions
  reason: After a handled exception in the main script, leaves its tick until after microtasks and an overdue timer.
  excuses: [[uncaught, microtask, timer, tick]]
- case: exceptions/in-port-listener
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Delivers a port's next message in the same turn after its listener throws.
  excuses: [[message 1, uncaught, message 2, immediate]]
- case: exceptions/in-tick
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Goes on with the drain after a tick throws; Node 26 leaves the other ticks until after the next immediate.
  excuses: [[uncaught, second tick, microtask, next immediate]]
- case: exceptions/in-timer-same-list
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Drains after a timer throws; Node first runs the next timer of the same list.
  excuses: [[uncaught, tick from thrower, same delay, longer delay]]
- case: exceptions/monitor-comes-first
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Does not fire `exit` when it crashes.
  excuses: [{log: [monitor uncaughtException], end: exit, code: 1}]
- case: exit/natural-exit-runs-microtasks
  versions: '2.9'
  rule: process-exit
  reason: Runs microtasks between two `exit` listeners.
  excuses: [[first listener, microtask, second listener]]
- case: exit/new-work-restarts
  versions: '2.9'
  rule: process-exit
  sometimes: true
  reason: Can skip the `beforeExit` that should follow a file request made by the previous one.
  excuses: any
- case: exit/ticks-do-not-restart
  versions: '2.9'
  rule: tick-drain
  reason: Runs a `beforeExit` listener's microtasks before its ticks.
  excuses: [[beforeExit, microtask, tick, exit]]
- case: file-streams/drain-between-chunks
  versions: '2.9'
  rule: file-streams
  reason: Runs microtasks before ticks after an I/O callback.
  excuses:
  - log:
    - data
    - microtask
    - tick
    - data
- case: files/before-ports-in-poll
  versions: '2.9'
  rule: port-delivery
  reason: Delivers a message posted by a file callback only after that turn's immediates.
  excuses: any
- case: files/callback-drains
  versions: '2.9'
  rule: tick-drain
  reason: Runs a file callback's microtasks before its ticks, and can run a second callback before either.
  excuses: any
- case: files/descriptor-calls
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
  excuses: any
- case: files/directory-calls
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
  excuses: any
- case: files/every-call-leaves-the-drain
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can call back before the ticks and microtasks of its caller are done.
  excuses: any
- case: files/follow-up-needs-a-turn
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
  excuses: [[follow-up, immediate]]
- case: files/handle-calls
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
  excuses: any
- case: files/never-before-the-drain
  versions: '2.9'
  rule: loop-phases
  reason: In the first turn, delivers a finished file request before an overdue timer.
  excuses: any
- case: files/promise-resumes-in-poll
  versions: '2.9'
  rule: loop-phases
  sometimes: true
  reason: After a file callback, can run a due timer before the immediates.
  excuses: any
- case: files/request-from-listener
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made by a port's listener before that turn's immediates.
  excuses: [[stat, immediate]]
- case: files/waits-for-microtask-chain
  versions: '2.9'
  rule: tick-drain
  sometimes: true
  reason: Can run a file callback in the middle of a promise chain.
  excuses: [[stat, end of chain]]
- case: handles/clear-drops-empty-list
  versions: '2.9'
  rule: timer-handles
  reason: Keeps the emptied list of a cleared timer, so a later timer of that delay takes its early place.
  excuses: [[due at 30, due at 20]]
- case: handles/two-refreshes-give-one-run
  versions: '2.9'
  rule: timer-handles
  reason: Runs a timer once for each of two refreshes, if the first came from its own callback.
  excuses: [[run 1, run 2, run 3]]
- case: handles/unref-alone-never-runs
  versions: '2.9'
  rule: timer-handles
  reason: Runs an overdue unreferenced timer, and an unreferenced immediate with it, although nothing keeps the loop alive.
  excuses: [[timer, immediate, exit]]
- case: http-clients/response-drains
  versions: '2.9'
  rule: http-client
  reason: Runs microtasks before ticks after an I/O callback.
  excuses:
  - log:
    - microtask
    - tick
    - immediate
    - timer
- case: http-servers/client-leaves-within-body
  versions: '2.9'
  rule: http-server
  reason: Closes the response after the aborted request's `error` and `close`, not before them.
  excuses:
  - log:
    - data
    - aborted
    - error
    - close
    - response close
- case: http-servers/request-drains
  versions: '2.9'
  rule: http-server
  reason: Runs microtasks before ticks after an I/O callback.
  excuses:
  - log:
    - microtask
    - tick
    - immediate
    - timer
- case: loading/imported-body-is-a-microtask
  versions: '2.9'
  rule: tick-drain
  reason: Runs the ticks of a dynamically imported module before its microtasks.
  excuses: [[tick, microtask]]
- case: phases/full-cycle
  versions: '2.9'
  rule: close-callbacks
  reason: Fires a port's `close` event before the poll and check phases, not after them.
  excuses: [[close, poll, check, timers]]
- case: phases/immediate-first-after-io
  versions: '2.9'
  rule: loop-phases
  sometimes: true
  reason: After a file callback, can run a due timer before the immediates.
  excuses: any
- case: phases/last-pass-runs-unref-timer
  versions: '2.9'
  rule: loop-phases
  reason: Tests whether the loop is alive before the timers, as libuv did before 1.45, although it claims 1.52.
  excuses: [[immediate, exit]]
- case: phases/timer-immediate-and-file
  versions: '2.9'
  rule: loop-phases
  sometimes: true
  reason: After a file callback, can run a due timer before the immediates.
  excuses: any
- case: phases/unref-immediate-after-last-timer
  versions: '2.9'
  rule: loop-phases
  reason: Tests whether the loop is alive before the timers, as libuv did before 1.45, although it claims 1.52.
  excuses: [[timer, unref immediate, exit]]
- case: ports/backlog-in-one-turn
  versions: '2.9'
  rule: port-delivery
  reason: Yields after about 255 messages; Node delivers 1,000, or the whole backlog.
  excuses: any
- case: ports/broadcast-among-ports
  versions: '2.9'
  rule: port-delivery
  reason: Has not delivered a broadcast by the first immediate, which closes the channel.
  excuses: [[older port, newer port, immediate]]
- case: ports/close-before-poll
  versions: '2.9'
  rule: port-delivery
  reason: Delivers a waiting message to a port that has been closed.
  excuses: [[message, close]]
- case: ports/drain-between-messages
  versions: '2.9'
  rule: tick-drain
  reason: Runs microtasks between two messages, but leaves ticks until after the last.
  excuses: [[first listener 1, second listener 1, microtask, first listener 2, second listener 2, microtask, tick, tick]]
- case: ports/reply-direction
  versions: '2.9'
  rule: port-delivery
  reason: Delivers a reply to a newer port only after that turn's immediates.
  excuses: [[port1, immediate, port2, port1 again]]
- case: ports/thousand-a-turn
  versions: '2.9'
  rule: port-delivery
  reason: Yields after about 255 messages; Node delivers 1,000, or the whole backlog.
  excuses: any
- case: ports/unref-drops-message
  versions: '2.9'
  rule: port-delivery
  reason: Delivers a message to an unreferenced port although nothing keeps the loop alive.
  excuses: [[message, exit]]
- case: ports/waits-for-microtask-chain
  versions: '2.9'
  rule: tick-drain
  reason: Delivers a message in the middle of a promise chain.
  excuses: [[message, end of chain]]
- case: servers/close-before-its-last-socket
  versions: '2.9'
  rule: server-events
  reason: Emits a server's `close` only after its last socket's.
  excuses:
  - log:
    - immediate
    - socket close
    - server close
- case: servers/connection-is-in-poll
  versions: '2.9'
  rule: server-events
  reason: Runs microtasks before ticks after an I/O callback.
  excuses:
  - log:
    - microtask
    - tick
    - immediate
    - timer
- case: servers/drop-over-the-limit
  versions: '2.9'
  rule: server-events
  reason: Emits no `drop` for a connection over the limit.
  excuses:
  - log:
    - connection
    - close
- case: servers/idle-close-is-a-tick
  versions: '2.9'
  rule: server-events
  reason: Emits an idle server's `close` later than the next tick.
  excuses:
  - log:
    - listening false
    - tick
    - close
    - callback
- case: signals/listener-drains
  versions: '2.9'
  rule: signal-events
  reason: Runs microtasks before ticks after an I/O callback.
  excuses:
  - log:
    - microtask
    - tick
    - immediate
    - timer
- case: signals/not-reentrant
  versions: '2.9'
  rule: signal-events
  sometimes: true
  reason: Can deliver a second signal before the ticks of the first.
  excuses:
  - log:
    - signal 1
    - signal 2
    - tick
- case: sleeping/signal-timeout-is-unreferenced
  versions: '2.9'
  rule: promise-timers
  reason: Keeps the process alive for an `AbortSignal.timeout` that has a listener.
  excuses: [[abort, exit]]
- case: sockets/attempt-before-connect
  versions: '2.9'
  rule: socket-events
  reason: Emits no `connectionAttempt`.
  excuses:
  - log:
    - call returned
    - connect
- case: sockets/connect-needs-the-loop
  versions: '2.9'
  rule: socket-events
  reason: Runs microtasks before ticks after an I/O callback.
  excuses:
  - log:
    - early microtask
    - connect
    - microtask
    - tick
    - immediate
- case: sockets/data-is-in-poll
  versions: '2.9'
  rule: socket-events
  reason: Runs microtasks before ticks after an I/O callback.
  excuses:
  - log:
    - microtask
    - tick
    - immediate
    - timer
- case: sockets/failed-attempt
  versions: '2.9'
  rule: socket-events
  reason: Emits no `connectionAttemptFailed`.
  excuses:
  - log:
    - error
- case: sockets/one-accept-a-turn
  versions: '2.9'
  rule: socket-polling
  reason: Accepts both waiting connections before it runs an immediate.
  excuses:
  - log:
    - connection 1
    - connection 2
    - immediate 1
    - immediate 2
- case: sockets/shutdown-before-immediate
  versions: '2.9'
  rule: pending-callbacks
  reason: Emits a socket's `finish` only after the immediates of that turn.
  excuses:
  - log:
    - immediate
    - finish
- case: sockets/small-write-is-a-tick
  versions: '2.9'
  rule: socket-events
  reason: Calls back a small write later than the next tick.
  excuses:
  - log:
    - write returned
    - tick
    - written
- case: targets/throw-is-a-tick
  versions: '2.9'
  rule: event-target
  reason: Crashes during dispatch when a listener throws, before the earlier tick and without firing `exit`.
  excuses: [{log: [], end: exit, code: 1}]
- case: threads/drain-between-messages
  versions: '2.9'
  rule: worker-threads
  reason: Runs microtasks before ticks after a worker's message, and can leave the ticks until after the next message.
  excuses:
  - log:
    - first
    - microtask
    - second
    - tick
  - log:
    - first
    - microtask
    - tick
    - second
- case: threads/missing-file-is-an-event
  versions: '2.9'
  rule: worker-threads
  reason: Crashes the parent when a worker's file is missing, and emits no `error`.
  excuses:
  - log: []
    end: exit
    code: 1
- case: threads/output-goes-through-parent
  versions: '2.9'
  rule: worker-threads
  reason: Writes a worker's output at once, not through the parent's loop.
  excuses:
  - log:
    - worker
    - parent
- case: threads/own-exit-events
  versions: '2.9'
  rule: worker-threads
  reason: Emits no `beforeExit` in a worker.
  excuses:
  - log:
    - inner exit
    - exit
- case: threads/terminate-is-asynchronous
  versions: '2.9'
  rule: worker-threads
  reason: Emits a worker's `exit` inside `terminate`.
  excuses:
  - log:
    - exit
    - terminate returned
    - fulfilled
    - tick
- case: ticks/warning-keeps-ticks-first
  versions: '2.9'
  rule: tick-drain
  reason: Runs a callback's microtasks before its ticks if the callback emits a warning.
  excuses: [[microtask, tick]]
- case: timers/rearm-from-cached-time
  versions: '2.9'
  rule: timer-rearm
  sometimes: true
  reason: Can let a timer that became overdue inside another timer miss a second turn.
  excuses: [[turn 1, turn 2, timer]]
- case: unhandled/crash-after-drain
  versions: '2.9'
  rule: uncaught-exceptions
  reason: Does not fire `exit` when it crashes.
  excuses: [{log: [tick], end: exit, code: 1}]
- case: web-streams/closed-before-done
  versions: '2.9'
  rule: web-stream-reads
  reason: Ends the waiting reads before it fulfils the reader's `closed` promise.
  excuses:
  - log:
    - read true
    - closed
- case: web-streams/pipe-never-writes-inside-enqueue
  versions: '2.9'
  rule: web-stream-pipes
  reason: Writes a piped chunk inside the call of `enqueue`.
  excuses:
  - log:
    - write
    - enqueue returned
- case: zlib/bad-input-destroys
  versions: '2.9'
  rule: zlib-streams
  reason: Does zlib's work within the ticks, not on the thread pool.
  excuses:
  - log:
    - Z_DATA_ERROR
    - close
    - microtask
- case: zlib/bad-input-is-later
  versions: '2.9'
  rule: zlib-streams
  reason: Does zlib's work within the ticks, not on the thread pool.
  excuses:
  - log:
    - Z_DATA_ERROR
    - microtask
- case: zlib/brotli-needs-the-loop
  versions: '2.9'
  rule: zlib-streams
  reason: Does zlib's work within the ticks, not on the thread pool.
  excuses:
  - log:
    - unpacked text
    - first microtask
    - second microtask
- case: zlib/callback-drains
  versions: '2.9'
  rule: zlib-streams
  sometimes: true
  reason: Calls back from zlib within the ticks, so a timer set there races an immediate.
  excuses:
  - log:
    - tick
    - timer
    - immediate
- case: zlib/callback-needs-the-loop
  versions: '2.9'
  rule: zlib-streams
  reason: Does zlib's work within the ticks, not on the thread pool.
  excuses:
  - log:
    - tick
    - callback
    - microtask
- case: zlib/stream-lifecycle
  versions: '2.9'
  rule: zlib-streams
  reason: Does zlib's work within the ticks, not on the thread pool.
  excuses:
  - log:
    - data
    - finish
    - end
    - close
    - microtask
