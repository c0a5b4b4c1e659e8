# Bun is judged against the version of Node that it claims to be.
engine: bun
failures:
- case: children/disconnect-is-later
  versions: '1.5'
  rule: child-processes
  reason: Emits a child's `disconnect` after microtasks, not from a tick.
  excuses:
  - log:
    - connected false
    - microtask
    - disconnect
    - exit
- case: children/spawn-is-a-tick
  versions: '1.5'
  rule: child-processes
  sometimes: true
  reason: Can deliver a child's output ahead of the ticks and microtasks of the script that spawned it.
  excuses:
  - log:
    - spawn
    - data
    - tick
    - microtask
- case: closing/close-from-close
  versions: '1.5'
  rule: close-callbacks
  reason: Fires a port's `close` event without waiting for a close phase, so a port closed by a close listener beats the next immediate.
  excuses: [[first closed, second closed, immediate]]
- case: closing/global-port-is-an-emitter
  versions: '1.5'
  rule: event-target
  reason: A port of the global `MessageChannel` has no `on` method in a program that has not loaded `worker_threads`.
  excuses: [{log: [], end: exit, code: 1}]
- case: closing/last-closed-first
  versions: '1.5'
  rule: close-callbacks
  reason: Fires `close` events in the order of closing; Node reports the last closed port first.
  excuses: [[close A, tick A, close B, tick B, close C, tick C]]
- case: closing/same-turn-as-check
  versions: '1.5'
  rule: close-callbacks
  reason: Fires a port's `close` event between two immediates of one batch, not after the check phase.
  excuses: [[close, same batch, next batch]]
- case: closing/twin-closes-a-turn-later
  versions: '1.5'
  rule: close-callbacks
  reason: Fires `close` before the poll phase has delivered the last message, and closes the twin in the same turn.
  excuses: [[closed, last message, twin closed, next turn]]
- case: context/child-events
  versions: '1.5'
  rule: handle-context
  reason: Loses the `AsyncLocalStorage` store in the events of a child's output.
  excuses:
  - log:
    - spawn in A
    - data in none
    - exit in A
    - close in A
- case: entry/module-microtasks-first
  versions: '1.5'
  rule: entry-point
  reason: Runs an ES module's ticks before its microtasks, as if it were CommonJS.
  excuses: [[body, tick, microtask, then]]
- case: entry/module-overdue-timer
  versions: '1.5'
  rule: loop-phases
  reason: Begins the first turn with immediates, so they beat a timer that is already overdue.
  excuses: [[immediate, timer]]
- case: entry/tick-waits-for-top-level-awaits
  versions: '1.5'
  rule: entry-point
  reason: Runs an ES module's tick before the first top-level `await` resumes.
  excuses: [[tick, after two awaits, after an immediate]]
- case: exceptions/crash-abandons-queues
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Runs ticks and microtasks after the main script throws, before it crashes.
  excuses: [{log: [tick, microtask, exit 1], end: exit, code: 1}]
- case: exceptions/handler-adds-a-turn
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Gives the loop no further turn after a handled exception, so the unreferenced immediate never runs.
  excuses: [[uncaught]]
- case: exceptions/handler-throws
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Fires `exit` when the exception handler itself throws.
  excuses: [{log: [handler, exit], end: exit, code: 7}]
- case: exceptions/in-last-immediate
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Leaves new immediates for the next turn when the last of a batch throws; Node runs them in the same phase.
  excuses: [[uncaught, overdue timer, new immediate]]
- case: exceptions/in-main-script
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Runs ticks and microtasks before it calls the handler for the main script's exception.
  excuses: [[tick, microtask, uncaught, timer]]
- case: exceptions/in-microtask
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
  excuses: [[uncaught, tick from handler, next microtask]]
- case: exceptions/in-port-listener
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Delivers a port's next message in the same turn after its listener throws.
  excuses: [[message 1, uncaught, message 2, immediate]]
- case: exceptions/in-tick
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Goes on with the drain after a tick throws; Node 26 leaves the other ticks until after the next immediate.
  excuses: [[uncaught, second tick, microtask, next immediate]]
- case: exceptions/in-timer-same-list
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Drains after a timer throws; Node first runs the next timer of the same list.
  excuses: [[uncaught, tick from thrower, same delay, longer delay]]
- case: exceptions/monitor-comes-first
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Runs the next immediate of the batch after an exception that nothing handles.
  excuses: [{log: [monitor uncaughtException, next immediate, exit], end: exit, code: 1}]
- case: exit/natural-exit-runs-microtasks
  versions: '1.5'
  rule: process-exit
  reason: Drops the microtasks that an `exit` listener queues at a natural end.
  excuses: [[first listener, second listener]]
- case: exit/restart-begins-with-timers
  versions: '1.5'
  rule: loop-phases
  reason: After `beforeExit`, restarts the loop with immediates, so they beat an overdue timer.
  excuses: [[immediate, timer]]
- case: files/descriptor-calls
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
  excuses: any
- case: files/directory-calls
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
  excuses: any
- case: files/follow-up-needs-a-turn
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
  excuses: [[follow-up, immediate]]
- case: files/handle-calls
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made in a file callback before that turn's immediates.
  excuses: any
- case: files/never-before-the-drain
  versions: '1.5'
  rule: loop-phases
  reason: In the first turn, delivers a finished file request before an overdue timer.
  excuses: any
- case: files/promise-resumes-in-poll
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
  excuses: any
- case: files/request-from-listener
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  reason: Can deliver a file request made by a port's listener before that turn's immediates.
  excuses: [[stat, immediate]]
- case: handles/clear-keeps-list-expiry
  versions: '1.5'
  rule: timer-lists
  reason: Runs overdue timers by deadline, with no list for each duration.
  excuses: [[due at 20, due at 30]]
- case: handles/clear-unref-keeps-empty-list
  versions: '1.5'
  rule: timer-lists
  reason: Runs overdue timers by deadline, with no list for each duration.
  excuses: [[due at 20, due at 30]]
- case: handles/unref-alone-never-runs
  versions: '1.5'
  rule: timer-handles
  reason: Runs an overdue unreferenced timer although nothing keeps the loop alive.
  excuses: [[timer, exit]]
- case: http-clients/response-drains
  versions: '1.5'
  rule: http-client
  sometimes: true
  reason: Can run a timer that an I/O callback set ahead of the immediate set beside it.
  excuses:
  - log:
    - tick
    - microtask
    - timer
    - immediate
- case: http-servers/request-drains
  versions: '1.5'
  rule: http-server
  sometimes: true
  reason: Can run a timer that an I/O callback set ahead of the immediate set beside it.
  excuses:
  - log:
    - tick
    - microtask
    - timer
    - immediate
- case: immediates/unref-rides-along
  versions: '1.5'
  rule: timer-handles
  reason: Drops an unreferenced immediate that follows the last referenced one of its batch.
  excuses: [[unreferenced before, referenced again]]
- case: intervals/timer-from-callback-goes-first
  versions: '1.5'
  rule: interval-restart
  sometimes: true
  reason: Orders timers by deadline alone, so an interval's next round can beat a timer of the same delay set in its callback.
  excuses: [[round 1, round 2, timer]]
- case: loading/commonjs-imported-by-module
  versions: '1.5'
  rule: entry-point
  reason: Runs the ticks of a module graph before its microtasks.
  excuses: [[first, legacy, main, tick, microtask]]
- case: loading/dynamic-import-vs-immediate
  versions: '1.5'
  rule: module-loading
  sometimes: true
  reason: Can take a turn of the loop to import a local file.
  excuses: [[immediate, imported]]
- case: loading/imported-body-is-a-microtask
  versions: '1.5'
  rule: tick-drain
  reason: Runs the ticks of a dynamically imported module before its microtasks.
  excuses: [[tick, microtask]]
- case: phases/full-cycle
  versions: '1.5'
  rule: close-callbacks
  reason: Fires a port's `close` event before the poll and check phases, not after them.
  excuses: [[close, poll, check, timers]]
- case: phases/overdue-timer-first
  versions: '1.5'
  rule: loop-phases
  reason: Begins the first turn with immediates, so they beat a timer that is already overdue.
  excuses: [[immediate, timer]]
- case: phases/unref-immediate-after-first-pass
  versions: '1.5'
  rule: loop-phases
  reason: Ends after the first pass over the timers, without the check phase in which an unreferenced immediate would run.
  excuses: [[timer]]
- case: ports/broadcast-among-ports
  versions: '1.5'
  rule: port-delivery
  reason: Serves ports and channels in the order of posting, not of their creation.
  excuses: [[broadcast, newer port, older port, immediate]]
- case: ports/reply-direction
  versions: '1.5'
  rule: port-delivery
  reason: Delivers a reply to an older port in the same turn.
  excuses: [[port1, port2, port1 again, immediate]]
- case: ports/thousand-a-turn
  versions: '1.5'
  rule: port-delivery
  reason: Yields after 1,024 chained messages, not 1,000.
  excuses: [[immediate after 1024 messages, chain done]]
- case: ports/unref-drops-message
  versions: '1.5'
  rule: port-delivery
  reason: Delivers a message to an unreferenced port although nothing keeps the loop alive.
  excuses: [[message, exit]]
- case: promises/finally-passes-value-late
  versions: '1.5'
  rule: promise-finally
  reason: Passes on the outcome of `finally` two microtasks early when the callback returns a plain value.
  excuses: [[step 1, finally, step 2, value, step 3, step 4, step 5]]
- case: promises/finally-rejection-vs-throw
  versions: '1.5'
  rule: promise-finally
  reason: Passes on the outcome of `finally` two microtasks early when the callback returns a plain value.
  excuses: [[step 1, step 2, passed through, thrown, step 3, step 4, step 5]]
- case: promises/finally-returns-promise
  versions: '1.5'
  rule: promise-finally
  reason: Passes on the outcome of `finally` early when the callback returns a promise (by one microtask) or a thenable (by two).
  excuses: [[step 1, step 2, step 3, thenable, promise, step 4, step 5, step 6]]
- case: promises/finally-waits
  versions: '1.5'
  rule: promise-finally
  reason: Goes on two microtasks after the promise that a `finally` callback returned, not three.
  excuses: [[step 1, step 2, chain, step 3, step 4]]
- case: servers/close-before-its-last-socket
  versions: '1.5'
  rule: server-events
  reason: Emits a destroyed socket's `close` ahead of immediates, with no close phase.
  excuses:
  - log:
    - server close
    - socket close
    - immediate
- case: servers/connection-is-in-poll
  versions: '1.5'
  rule: server-events
  sometimes: true
  reason: Can run a timer that an I/O callback set ahead of the immediate set beside it.
  excuses:
  - log:
    - tick
    - microtask
    - timer
    - immediate
- case: servers/listening-takes-ticks
  versions: '1.5'
  rule: server-events
  reason: Emits `listening` after one tick, not two.
  excuses:
  - log:
    - listening
    - tick
    - microtask
- case: sleeping/abort-takes-six-steps
  versions: '1.5'
  rule: promise-timers
  reason: Rejects an aborted promise timer after two microtasks, not six.
  excuses: [[step 1, step 2, AbortError, step 3, step 4, step 5, step 6, step 7]]
- case: sleeping/interval-starts-on-first-pull
  versions: '1.5'
  rule: promise-timers
  reason: Starts a promise interval when it is created, not at the first `next`.
  excuses: [[round, set before the pull, set after the pull]]
- case: sleeping/scheduler-wait
  versions: '1.5'
  rule: loop-phases
  reason: Begins the first turn with immediates, so they beat a timer that is already overdue.
  excuses: [[immediate, timer before, wait, timer after]]
- case: sockets/close-is-in-close-phase
  versions: '1.5'
  rule: close-callbacks
  reason: Emits a destroyed socket's `close` ahead of immediates, with no close phase.
  excuses:
  - log:
    - tick
    - close
    - immediate
    - timer
- case: sockets/data-is-in-poll
  versions: '1.5'
  rule: socket-events
  sometimes: true
  reason: Can run a timer that an I/O callback set ahead of the immediate set beside it.
  excuses:
  - log:
    - tick
    - microtask
    - timer
    - immediate
- case: sockets/error-long-before-close
  versions: '1.5'
  rule: socket-events
  reason: Emits a destroyed socket's `close` ahead of immediates, with no close phase.
  excuses:
  - log:
    - error
    - tick
    - close true
    - immediate
- case: sockets/finish-needs-the-loop
  versions: '1.5'
  rule: socket-events
  reason: Emits a socket's `finish` ahead of microtasks, without waiting for the loop.
  excuses:
  - log:
    - finish
    - microtask
- case: sockets/one-accept-a-turn
  versions: '1.5'
  rule: socket-polling
  reason: Accepts both waiting connections before it runs an immediate.
  excuses:
  - log:
    - connection 1
    - connection 2
    - immediate 1
    - immediate 2
- case: sockets/shutdown-after-close-phase
  versions: '1.5'
  rule: pending-callbacks
  reason: Emits a socket's `finish` without waiting for the loop, and so ahead of another socket's `close`.
  excuses:
  - log:
    - finish
    - close
    - next immediate
- case: sockets/write-after-peer-ended
  versions: '1.5'
  rule: socket-events
  reason: Gives EPIPE to the write's callback, but emits no `error`.
  excuses:
  - log:
    - callback EPIPE
- case: targets/async-listener-rejects
  versions: '1.5'
  rule: event-target
  reason: Reports an async listener's rejection ahead of the microtasks that are already queued.
  excuses: [[uncaught, step 1, step 2, step 3]]
- case: targets/throw-is-a-tick
  versions: '1.5'
  rule: uncaught-exceptions
  reason: Runs the next tick after an exception that nothing handles.
  excuses: [{log: [tick before, tick after, exit], end: exit, code: 1}]
- case: threads/own-queues
  versions: '1.5'
  rule: worker-threads
  reason: Runs microtasks before ticks after a worker's CommonJS script.
  excuses:
  - log:
    - script
    - microtask
    - tick
    - immediate
- case: ticks/after-await-in-callback
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
  excuses: [[tick before await, tick after await, microtask after await]]
- case: ticks/await-a-tick
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
  excuses: [[step 1, resumed, step 2, step 3]]
- case: ticks/drain-repeats
  versions: '1.5'
  rule: loop-phases
  reason: Begins the first turn with immediates, so they beat a timer that is already overdue.
  excuses: [[tick 1, microtask 1, tick 2, microtask 2, tick 3, microtask 3, immediate, timer]]
- case: ticks/queued-by-microtask
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
  excuses: [[job A, tick from A, job B, job A2]]
- case: ticks/write-callback-is-a-tick
  versions: '1.5'
  rule: tick-drain
  reason: Calls a write's callback ahead of a tick that was queued before the write.
  excuses: [[written, callback, earlier tick, later tick, microtask]]
- case: timers/lists-not-deadlines
  versions: '1.5'
  rule: timer-lists
  reason: Runs overdue timers by deadline, with no list for each duration.
  excuses: [[due 20 (delay 20), due 30 (delay 30), due 40 (delay 20)]]
- case: timers/tick-cannot-postpone-next-timer
  versions: '1.5'
  rule: timer-drain
  reason: Picks the next timer only after the drain, so a tick's `refresh` postpones it.
  excuses: [[third, second]]
- case: unhandled/batch-has-no-drain
  versions: '1.5'
  rule: unhandled-rejections
  reason: Never runs what an `unhandledRejection` listener queues if the loop has no other work.
  excuses: [[unhandled newer, unhandled older]]
- case: unhandled/becomes-exception
  versions: '1.5'
  rule: unhandled-rejections
  reason: Ends the process over an unhandled rejection without offering it to the `uncaughtException` handler.
  excuses: [{log: [immediate], end: exit, code: 1}]
- case: unhandled/between-timers
  versions: '1.5'
  rule: unhandled-rejections
  reason: Reports a timer's rejection only after the other due timers.
  excuses: [[timer A, timer B, unhandled A]]
- case: unhandled/crash-after-drain
  versions: '1.5'
  rule: unhandled-rejections
  reason: Runs a waiting immediate before it crashes over an unhandled rejection.
  excuses: [{log: [tick, immediate, exit 1], end: exit, code: 1}]
- case: unhandled/handled-within-batch
  versions: '1.5'
  rule: unhandled-rejections
  reason: Skips a rejection that the listener handled earlier in the batch, as Node 18 did, and never runs that handler.
  excuses: [[unhandled first]]
- case: unhandled/listener-ticks-first
  versions: '1.5'
  rule: unhandled-rejections
  reason: Never runs what an `unhandledRejection` listener queues if the loop has no other work.
  excuses: [[]]
- case: unhandled/rejected-by-listener
  versions: '1.5'
  rule: unhandled-rejections
  reason: Reports a rejection made by the listener before the listener's microtasks have run.
  excuses: [[unhandled first, unhandled second, microtask, immediate]]
- case: wrappers/callbackify-uses-a-tick
  versions: '1.5'
  rule: tick-drain
  reason: Runs a tick queued during a microtask before the remaining microtasks.
  excuses: [[tick before, microtask, value, reason, tick after]]
- case: wrappers/promisified-timers
  versions: '1.5'
  rule: loop-phases
  reason: Begins the first turn with immediates, so they beat a timer that is already overdue.
  excuses: [[immediate, timer]]
