# Bun is judged against the version of Node that it claims to be.
engine: bun
causes:
  aborted-sleep-is-early:
    title: Rejects an aborted promise timer after two microtasks, not six.
  accepts-all-at-once:
    title: Accepts every waiting connection before it runs an immediate.
  child-output-is-a-tick:
    title: Output that a child has already written is delivered from a tick, ahead of the ticks and microtasks of the script that spawned it.
  child-output-loses-store:
    title: The events of a child's output come with the `AsyncLocalStorage` store of the call that started reading, not that of `spawn`.
  disconnect-after-microtasks:
    title: Emits a child's `disconnect` after the microtasks, not from a tick.
  exit-after-handler-throws:
    title: Emits `exit` when the `uncaughtException` handler itself throws.
  exit-drops-microtasks:
    title: Drops the microtasks that an `exit` listener queues at a natural end.
  file-requests-skip-a-turn:
    title: A file request that finishes quickly is delivered in the turn that made it, ahead of its immediates.
  finally-is-early:
    title: '`Promise.prototype.finally` passes on its outcome one or two microtasks early.'
  first-next-tick:
    title: The first call of `process.nextTick` in a process, if a microtask makes it, runs its tick ahead of the other microtasks.
    notes: An ES module's body counts as a microtask. Each of these cases passes once anything has called `process.nextTick` before it, as a preload can.
  first-turn-skips-timers:
    title: The loop starts with immediates, not with the timers that are overdue.
    notes: This is so for the first turn, and for the first after `beforeExit`. In later turns an overdue timer comes first, as in Node.
  global-port-lacks-on:
    title: A port of the global `MessageChannel` has no `on` method until the program has loaded `worker_threads`.
  handled-exception-changes-nothing:
    title: After a handled exception the loop goes on as if the callback had returned.
    notes: Node unwinds the whole phase and enters it again, which moves ticks, immediates and messages.
  import-takes-a-turn:
    title: An `import()` of a local file can take a turn of the loop.
  listening-is-early:
    title: Emits `listening` after one tick, not two.
  main-exception-is-late:
    title: The handler for an exception of the main script is called only after that script's ticks and microtasks.
  no-drain-after-rejections:
    title: Ticks and microtasks that an `unhandledRejection` listener queues wait for the next task, and never run if there is none.
  no-error-after-peer-ended:
    title: A write after the peer has ended the connection gives EPIPE to its callback, but the socket emits no `error`.
  one-message-queue:
    title: Delivers the messages of all ports from one queue, in the order of posting.
    notes: Node visits each port once in a turn, the oldest first.
  port-close-before-immediates:
    title: A port's `close` event is an ordinary task, so it comes in the order of closing and ahead of immediates.
    notes: Node keeps it for the close phase, which follows the immediates and takes the last closed port first.
  promise-interval-starts-at-once:
    title: Starts a promise interval when it is created, not at the first `next`.
  rejection-skips-exception-handler:
    title: An unhandled rejection ends the process without reaching the listeners of `uncaughtException` or `uncaughtExceptionMonitor`.
  rejections-after-the-phase:
    title: Reports a rejection only after the other due timers or immediates of that phase.
  runs-on-after-a-crash:
    title: After an exception or a rejection that nothing handles, work that is already queued still runs before the process ends.
    notes: Ticks, microtasks and the due timers or immediates of that turn all run. Timers that are not yet due do not.
  socket-close-before-immediates:
    title: A destroyed socket emits `close` ahead of that turn's immediates, not in a close phase.
  socket-finish-is-a-tick:
    title: An ended socket emits `finish` from a tick, without waiting for the loop.
  sockets-before-overdue-timers:
    title: After an immediate, a socket's connection is delivered ahead of a timer that is already overdue.
  stdout-calls-back-at-once:
    title: A write to standard output or standard error calls its callback inside the call of `write`.
  timers-before-immediates-after-io:
    title: After an event of a socket or a child process, a due timer runs ahead of the immediates.
    notes: It shows on every run if the listener takes longer than the timer's delay. File callbacks and signals are not affected.
  timers-by-deadline:
    title: Keeps timers in one queue by deadline, where Node has a list for each duration.
  unreferenced-immediate-is-dropped:
    title: Drops an unreferenced immediate that follows the last referenced one of its batch, if nothing else keeps the loop alive.
  unreferenced-work-gets-a-turn:
    title: Runs an unreferenced timer that is overdue, or delivers to an unreferenced port, although nothing keeps the loop alive.
  worker-microtasks-first:
    title: Runs microtasks before ticks after a worker's CommonJS script.
    notes: After the worker's later callbacks, ticks come first.
failures:
- case: children/disconnect-is-later
  versions: '1.5'
  rule: child-processes
  cause: disconnect-after-microtasks
  excuses: [[connected false, microtask, disconnect, exit]]
- case: children/exit-drains
  versions: '1.5'
  rule: loop-phases
  sometimes: true
  cause: timers-before-immediates-after-io
  excuses: [[tick, microtask, timer, immediate]]
- case: children/spawn-is-a-tick
  versions: '1.5'
  rule: child-processes
  sometimes: true
  cause: child-output-is-a-tick
  excuses: [[spawn, data, tick, microtask]]
- case: closing/close-from-close
  versions: '1.5'
  rule: close-callbacks
  cause: port-close-before-immediates
  excuses: [[first closed, second closed, immediate]]
- case: closing/global-port-is-an-emitter
  versions: '1.5'
  rule: event-target
  cause: global-port-lacks-on
  excuses: [{log: [], end: exit, code: 1}]
- case: closing/last-closed-first
  versions: '1.5'
  rule: close-callbacks
  cause: port-close-before-immediates
  excuses: [[close A, tick A, close B, tick B, close C, tick C]]
- case: closing/same-turn-as-check
  versions: '1.5'
  rule: close-callbacks
  cause: port-close-before-immediates
  excuses: [[close, same batch, next batch]]
- case: closing/twin-closes-a-turn-later
  versions: '1.5'
  rule: close-callbacks
  cause: port-close-before-immediates
  excuses: [[closed, last message, twin closed, next turn]]
- case: context/child-events
  versions: '1.5'
  rule: handle-context
  cause: child-output-loses-store
  excuses: [[spawn in A, data in none, exit in A, close in A]]
- case: entry/module-microtasks-first
  versions: '1.5'
  rule: entry-point
  cause: first-next-tick
  excuses: [[body, tick, microtask, then]]
- case: entry/module-overdue-timer
  versions: '1.5'
  rule: loop-phases
  cause: first-turn-skips-timers
  excuses: [[immediate, timer]]
- case: entry/tick-waits-for-top-level-awaits
  versions: '1.5'
  rule: entry-point
  cause: first-next-tick
  excuses: [[tick, after two awaits, after an immediate]]
- case: exceptions/crash-abandons-queues
  versions: '1.5'
  rule: uncaught-exceptions
  cause: runs-on-after-a-crash
  excuses: [{log: [tick, microtask, exit 1], end: exit, code: 1}]
- case: exceptions/handler-adds-a-turn
  versions: '1.5'
  rule: uncaught-exceptions
  cause: handled-exception-changes-nothing
  reason: Gives the loop no further turn after a handled exception, so the unreferenced immediate never runs.
  excuses: [[uncaught]]
- case: exceptions/handler-throws
  versions: '1.5'
  rule: uncaught-exceptions
  cause: exit-after-handler-throws
  excuses: [{log: [handler, exit], end: exit, code: 7}]
- case: exceptions/in-last-immediate
  versions: '1.5'
  rule: uncaught-exceptions
  cause: handled-exception-changes-nothing
  reason: Leaves new immediates for the next turn when the last of a batch throws; Node runs them in the same phase.
  excuses: [[uncaught, overdue timer, new immediate]]
- case: exceptions/in-main-script
  versions: '1.5'
  rule: uncaught-exceptions
  cause: main-exception-is-late
  excuses: [[tick, microtask, uncaught, timer]]
- case: exceptions/in-microtask
  versions: '1.5'
  rule: tick-drain
  cause: first-next-tick
  excuses: [[uncaught, tick from handler, next microtask]]
- case: exceptions/in-port-listener
  versions: '1.5'
  rule: uncaught-exceptions
  cause: handled-exception-changes-nothing
  reason: Delivers a port's next message in the same turn after its listener throws.
  excuses: [[message 1, uncaught, message 2, immediate]]
- case: exceptions/in-tick
  versions: '1.5'
  rule: uncaught-exceptions
  cause: handled-exception-changes-nothing
  reason: Goes on with the drain after a tick throws; Node 26 leaves the other ticks until after the next immediate.
  excuses: [[uncaught, second tick, microtask, next immediate]]
- case: exceptions/in-timer-same-list
  versions: '1.5'
  rule: uncaught-exceptions
  cause: handled-exception-changes-nothing
  reason: Drains after a timer throws; Node first runs the next timer of the same list.
  excuses: [[uncaught, tick from thrower, same delay, longer delay]]
- case: exceptions/monitor-comes-first
  versions: '1.5'
  rule: uncaught-exceptions
  cause: runs-on-after-a-crash
  excuses: [{log: [monitor uncaughtException, next immediate, exit], end: exit, code: 1}]
- case: exceptions/nothing-runs-after-a-crash
  versions: '1.5'
  rule: uncaught-exceptions
  cause: runs-on-after-a-crash
  excuses: [{log: [throwing, tick, microtask], end: exit, code: 1}]
- case: exit/natural-exit-runs-microtasks
  versions: '1.5'
  rule: process-exit
  cause: exit-drops-microtasks
  excuses: [[first listener, second listener]]
- case: exit/restart-begins-with-timers
  versions: '1.5'
  rule: loop-phases
  cause: first-turn-skips-timers
  excuses: [[immediate, timer]]
- case: files/descriptor-calls
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  cause: file-requests-skip-a-turn
  excuses: any
- case: files/directory-calls
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  cause: file-requests-skip-a-turn
  excuses: any
- case: files/follow-up-needs-a-turn
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  cause: file-requests-skip-a-turn
  excuses: [[follow-up, immediate]]
- case: files/handle-calls
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  cause: file-requests-skip-a-turn
  excuses: any
- case: files/never-before-the-drain
  versions: '1.5'
  rule: loop-phases
  cause: first-turn-skips-timers
  reason: In the first turn, delivers a finished file request before an overdue timer.
  excuses: any
- case: files/promise-resumes-in-poll
  versions: '1.5'
  rule: tick-drain
  cause: first-next-tick
  excuses: any
- case: files/request-from-listener
  versions: '1.5'
  rule: thread-pool
  sometimes: true
  cause: file-requests-skip-a-turn
  excuses: [[stat, immediate]]
- case: handles/clear-keeps-list-expiry
  versions: '1.5'
  rule: timer-lists
  cause: timers-by-deadline
  excuses: [[due at 20, due at 30]]
- case: handles/clear-unref-keeps-empty-list
  versions: '1.5'
  rule: timer-lists
  cause: timers-by-deadline
  excuses: [[due at 20, due at 30]]
- case: handles/unref-alone-never-runs
  versions: '1.5'
  rule: timer-handles
  cause: unreferenced-work-gets-a-turn
  excuses: [[timer, exit]]
- case: http-clients/response-drains
  versions: '1.5'
  rule: http-client
  sometimes: true
  cause: timers-before-immediates-after-io
  excuses: [[tick, microtask, timer, immediate]]
- case: http-servers/request-drains
  versions: '1.5'
  rule: http-server
  sometimes: true
  cause: timers-before-immediates-after-io
  excuses: [[tick, microtask, timer, immediate]]
- case: immediates/unref-rides-along
  versions: '1.5'
  rule: timer-handles
  cause: unreferenced-immediate-is-dropped
  excuses: [[unreferenced before, referenced again]]
- case: intervals/timer-from-callback-goes-first
  versions: '1.5'
  rule: interval-restart
  sometimes: true
  cause: timers-by-deadline
  reason: Orders timers by deadline alone, so an interval's next round can beat a timer of the same delay set in its callback.
  excuses: [[round 1, round 2, timer]]
- case: loading/commonjs-imported-by-module
  versions: '1.5'
  rule: entry-point
  cause: first-next-tick
  excuses: [[first, legacy, main, tick, microtask]]
- case: loading/dynamic-import-vs-immediate
  versions: '1.5'
  rule: module-loading
  sometimes: true
  cause: import-takes-a-turn
  excuses: [[immediate, imported]]
- case: loading/imported-body-is-a-microtask
  versions: '1.5'
  rule: tick-drain
  cause: first-next-tick
  excuses: [[tick, microtask]]
- case: phases/full-cycle
  versions: '1.5'
  rule: close-callbacks
  cause: port-close-before-immediates
  excuses: [[close, poll, check, timers]]
- case: phases/overdue-timer-first
  versions: '1.5'
  rule: loop-phases
  cause: first-turn-skips-timers
  excuses: [[immediate, timer]]
- case: phases/unref-immediate-after-first-pass
  versions: '1.5'
  rule: loop-phases
  cause: first-turn-skips-timers
  reason: Ends after the first pass over the timers, without the check phase in which an unreferenced immediate would run.
  excuses: [[timer]]
- case: ports/reply-direction
  versions: '1.5'
  rule: port-delivery
  cause: one-message-queue
  reason: Delivers a reply to an older port in the same turn.
  excuses: [[port1, port2, port1 again, immediate]]
- case: ports/thousand-a-turn
  versions: '1.5'
  rule: port-delivery
  cause: one-message-queue
  reason: Yields after 1,024 chained messages, not 1,000.
  excuses: [[immediate after 1024 messages, chain done]]
- case: ports/unref-drops-message
  versions: '1.5'
  rule: port-delivery
  cause: unreferenced-work-gets-a-turn
  excuses: [[message, exit]]
- case: promises/finally-passes-value-late
  versions: '1.5'
  rule: promise-finally
  cause: finally-is-early
  reason: Passes on the outcome of `finally` two microtasks early when the callback returns a plain value.
  excuses: [[step 1, finally, step 2, value, step 3, step 4, step 5]]
- case: promises/finally-rejection-vs-throw
  versions: '1.5'
  rule: promise-finally
  cause: finally-is-early
  reason: Passes on the outcome of `finally` two microtasks early when the callback returns a plain value.
  excuses: [[step 1, step 2, passed through, thrown, step 3, step 4, step 5]]
- case: promises/finally-returns-promise
  versions: '1.5'
  rule: promise-finally
  cause: finally-is-early
  reason: Passes on the outcome of `finally` early when the callback returns a promise (by one microtask) or a thenable (by two).
  excuses: [[step 1, step 2, step 3, thenable, promise, step 4, step 5, step 6]]
- case: promises/finally-waits
  versions: '1.5'
  rule: promise-finally
  cause: finally-is-early
  reason: Goes on two microtasks after the promise that a `finally` callback returned, not three.
  excuses: [[step 1, step 2, chain, step 3, step 4]]
- case: servers/close-before-its-last-socket
  versions: '1.5'
  rule: server-events
  cause: socket-close-before-immediates
  excuses: [[server close, socket close, immediate]]
- case: servers/connection-is-in-poll
  versions: '1.5'
  rule: server-events
  sometimes: true
  cause: timers-before-immediates-after-io
  excuses: [[tick, microtask, timer, immediate]]
- case: servers/listening-takes-ticks
  versions: '1.5'
  rule: server-events
  cause: listening-is-early
  excuses: [[listening, tick, microtask]]
- case: sleeping/abort-takes-six-steps
  versions: '1.5'
  rule: promise-timers
  cause: aborted-sleep-is-early
  excuses: [[step 1, step 2, AbortError, step 3, step 4, step 5, step 6, step 7]]
- case: sleeping/interval-starts-on-first-pull
  versions: '1.5'
  rule: promise-timers
  cause: promise-interval-starts-at-once
  excuses: [[round, set before the pull, set after the pull]]
- case: sleeping/scheduler-wait
  versions: '1.5'
  rule: loop-phases
  cause: first-turn-skips-timers
  excuses: [[immediate, timer before, wait, timer after]]
- case: sockets/attempt-times-out
  versions: '1.5'
  rule: loop-phases
  cause: sockets-before-overdue-timers
  excuses: [[connectionAttempt, connect]]
- case: sockets/close-is-in-close-phase
  versions: '1.5'
  rule: close-callbacks
  cause: socket-close-before-immediates
  excuses: [[tick, close, immediate, timer]]
- case: sockets/close-is-in-close-phase
  versions: '1.5'
  rule: loop-phases
  sometimes: true
  cause: timers-before-immediates-after-io
  excuses: [[tick, timer, close, immediate]]
- case: sockets/data-is-in-poll
  versions: '1.5'
  rule: socket-events
  sometimes: true
  cause: timers-before-immediates-after-io
  excuses: [[tick, microtask, timer, immediate]]
- case: sockets/error-long-before-close
  versions: '1.5'
  rule: socket-events
  cause: socket-close-before-immediates
  excuses: [[error, tick, close true, immediate]]
- case: sockets/finish-needs-the-loop
  versions: '1.5'
  rule: socket-events
  cause: socket-finish-is-a-tick
  excuses: [[finish, microtask]]
- case: sockets/one-accept-a-turn
  versions: '1.5'
  rule: socket-polling
  cause: accepts-all-at-once
  excuses: [[connection 1, connection 2, immediate 1, immediate 2]]
- case: sockets/shutdown-after-close-phase
  versions: '1.5'
  rule: pending-callbacks
  cause: socket-finish-is-a-tick
  excuses: [[finish, close, next immediate]]
- case: sockets/write-after-peer-ended
  versions: '1.5'
  rule: socket-events
  cause: no-error-after-peer-ended
  excuses: [[callback EPIPE]]
- case: targets/async-listener-rejects
  versions: '1.5'
  rule: event-target
  cause: first-next-tick
  excuses: [[uncaught, step 1, step 2, step 3]]
- case: targets/throw-is-a-tick
  versions: '1.5'
  rule: uncaught-exceptions
  cause: runs-on-after-a-crash
  excuses: [{log: [tick before, tick after, exit], end: exit, code: 1}]
- case: threads/own-queues
  versions: '1.5'
  rule: worker-threads
  cause: worker-microtasks-first
  excuses: [[script, microtask, tick, immediate]]
- case: ticks/after-await-in-callback
  versions: '1.5'
  rule: tick-drain
  cause: first-next-tick
  excuses: [[tick before await, tick after await, microtask after await]]
- case: ticks/await-a-tick
  versions: '1.5'
  rule: tick-drain
  cause: first-next-tick
  excuses: [[step 1, resumed, step 2, step 3]]
- case: ticks/drain-repeats
  versions: '1.5'
  rule: loop-phases
  cause: first-turn-skips-timers
  excuses: [[tick 1, microtask 1, tick 2, microtask 2, tick 3, microtask 3, immediate, timer]]
- case: ticks/queued-by-microtask
  versions: '1.5'
  rule: tick-drain
  cause: first-next-tick
  excuses: [[job A, tick from A, job B, job A2]]
- case: ticks/write-callback-is-a-tick
  versions: '1.5'
  rule: tick-drain
  cause: stdout-calls-back-at-once
  excuses: [[written, callback, earlier tick, later tick, microtask]]
- case: timers/lists-not-deadlines
  versions: '1.5'
  rule: timer-lists
  cause: timers-by-deadline
  excuses: [[due 20 (delay 20), due 30 (delay 30), due 40 (delay 20)]]
- case: timers/tick-cannot-postpone-next-timer
  versions: '1.5'
  rule: timer-drain
  cause: timers-by-deadline
  reason: Picks the next timer only after the drain, so a tick's `refresh` postpones it.
  excuses: [[third, second]]
- case: unhandled/batch-has-no-drain
  versions: '1.5'
  rule: unhandled-rejections
  cause: no-drain-after-rejections
  excuses: [[unhandled newer, unhandled older]]
- case: unhandled/becomes-exception
  versions: '1.5'
  rule: unhandled-rejections
  cause: rejection-skips-exception-handler
  excuses: [{log: [immediate], end: exit, code: 1}]
- case: unhandled/between-timers
  versions: '1.5'
  rule: unhandled-rejections
  cause: rejections-after-the-phase
  excuses: [[timer A, timer B, unhandled A]]
- case: unhandled/crash-after-drain
  versions: '1.5'
  rule: unhandled-rejections
  cause: runs-on-after-a-crash
  excuses: [{log: [tick, immediate, exit 1], end: exit, code: 1}]
- case: unhandled/handled-within-batch
  versions: '1.5'
  rule: unhandled-rejections
  cause: no-drain-after-rejections
  reason: Never runs the handler that the listener adds. It also skips the rejection that this handler is for, as Node 18 did.
  excuses: [[unhandled first]]
- case: unhandled/listener-ticks-first
  versions: '1.5'
  rule: unhandled-rejections
  cause: no-drain-after-rejections
  excuses: [[]]
- case: unhandled/rejected-by-listener
  versions: '1.5'
  rule: unhandled-rejections
  cause: no-drain-after-rejections
  reason: Reports a rejection made by the listener before the listener's microtasks have run.
  excuses: [[unhandled first, unhandled second, microtask, immediate]]
- case: wrappers/callbackify-uses-a-tick
  versions: '1.5'
  rule: tick-drain
  cause: first-next-tick
  excuses: [[tick before, microtask, value, reason, tick after]]
- case: wrappers/promisified-timers
  versions: '1.5'
  rule: loop-phases
  cause: first-turn-skips-timers
  excuses: [[immediate, timer]]
- case: writables/standard-output-calls-back-later
  versions: '1.5'
  rule: writable-streams
  cause: stdout-calls-back-at-once
  excuses: [[written, callback, write returned]]
