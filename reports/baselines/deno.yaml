# Deno is judged against the version of Node that it claims to be.
engine: deno
causes:
  accepts-all-at-once:
    title: Accepts every waiting connection before it runs an immediate.
  before-exit-is-not-repeated:
    title: Can skip the `beforeExit` that should follow a file request made by the previous one.
  callbacks-are-microtasks:
    title: File callbacks, signals, messages and a child's `exit` are called from promise reactions, so their microtasks run before their ticks.
    notes: For the same reason a second such callback can run before the ticks of the first.
  child-input-stays-open:
    title: Leaves a child's input open when the child exits.
  child-output-loses-store:
    title: The events of a child's output come without the `AsyncLocalStorage` store.
  cleared-list-is-kept:
    title: Keeps the emptied list of a cleared timer, so a later timer of that delay takes its early place.
  closed-after-reads:
    title: Closing a web stream ends the waiting reads before it fulfils the reader's `closed` promise.
  exception-handler-loses-store:
    title: An `uncaughtException` listener runs without the store of the callback that threw.
  first-timers-before-ticks:
    title: After an ES module's body, or a main script that throws, due timers run before the ticks.
  global-port-lacks-on:
    title: In an ES module that has not loaded `worker_threads`, a port of the global `MessageChannel` has no `on` method.
  handled-exception-changes-nothing:
    title: After a handled exception the loop goes on as if the callback had returned.
    notes: Node unwinds the whole phase and enters it again, which moves ticks, immediates and messages.
  import-ticks-first:
    title: Runs the ticks of a dynamically imported module before its microtasks.
  kill-sets-signal-code:
    title: Sets `signalCode` inside `kill`, before the child has exited.
  loading-runs-microtasks:
    title: The first use of a built-in module inside a callback runs the waiting microtasks in the middle of that callback.
    notes: 'Deno loads such modules on demand: for `require`, for the global `process`, for the first timer and for a warning. With the module loaded beforehand, the callback is not interrupted.'
  messages-wait-for-immediates:
    title: A message that is posted during a turn, or to a `BroadcastChannel`, is delivered only after that turn's immediates.
  missing-worker-file-crashes:
    title: A worker whose file is missing crashes its parent, and emits no `error`.
  new-socket-calls-back-late:
    title: A write or an `end` inside a `connection` listener calls back only after that turn's immediates.
    notes: A small write from a later callback calls back from a tick, as in Node.
  no-before-exit-in-workers:
    title: Emits no `beforeExit` in a worker.
  no-connection-attempt-events:
    title: A socket emits neither `connectionAttempt` nor `connectionAttemptFailed`.
  no-drop-event:
    title: Emits no `drop` for a connection over `maxConnections`.
  no-exit-event-on-a-crash:
    title: Emits no `exit` when an exception or a rejection ends the process.
  opendir-calls-back-at-once:
    title: '`fs.opendir` calls its callback before it returns.'
  overdue-timer-misses-a-turn:
    title: A timer that became overdue inside another timer can miss a second turn.
  performance-observer-is-a-microtask:
    title: Calls a `PerformanceObserver` from a microtask, not from a task.
  pipe-writes-inside-enqueue:
    title: A pipe between web streams writes a chunk inside the call of `enqueue`.
  port-close-is-a-tick:
    title: A port emits `close` from a tick, not in a close phase.
  port-store-follows-listener:
    title: Runs a port's listener with the store that was current when it was added, not when the channel was made.
  random-int-calls-back-at-once:
    title: '`crypto.randomInt` calls its callback before it returns.'
  ready-results-skip-the-loop:
    title: A file request that finishes quickly, or a message that is already waiting, is delivered in a microtask, without a turn of the loop.
    notes: It can so interrupt a chain of promises. One that is delivered after the main script is followed by timers, not immediates.
  refresh-runs-twice:
    title: Runs a timer once for each of two refreshes, if the first came from its own callback.
  response-closes-last:
    title: When a client leaves, closes the response after the request's `error` and `close`, not before them.
  runs-on-after-a-crash:
    title: After the main script throws and nothing handles that, microtasks, due timers and ticks still run before the process ends.
  server-close-is-late:
    title: A server emits `close` from the loop, after its last socket's, not from a tick.
  signal-timeout-keeps-alive:
    title: Keeps the process alive for an `AbortSignal.timeout` that has a listener.
  signal-timeout-loses-store:
    title: The `abort` event of `AbortSignal.timeout` comes without the `AsyncLocalStorage` store.
  small-message-batches:
    title: Yields after about 255 messages. Node delivers 1,000, or the whole backlog.
  socket-microtasks-first:
    title: After an event of a socket or a server, microtasks run before ticks.
    notes: The listeners are called from native code, with no promise involved.
  sockets-lose-store:
    title: A socket's events after `connect` or `error` come without the `AsyncLocalStorage` store.
  store-survives-exit:
    title: Work that is queued inside `AsyncLocalStorage.exit` still has the store.
  terminate-emits-exit-at-once:
    title: Emits a worker's `exit` inside the call of `terminate`.
  throwing-handler-is-called-again:
    title: Calls an `uncaughtException` handler that throws a second time, and ends with status 1, not 7.
  timers-open-the-turn:
    title: Tests whether the loop is alive before the timers, as libuv did before 1.45, although it claims 1.52.
  unreferenced-work-gets-a-turn:
    title: Runs an unreferenced timer that is overdue, or delivers to an unreferenced port, although nothing keeps the loop alive.
  unsettled-await-is-an-error:
    title: A top-level `await` that nothing can settle ends the process with status 1, not 13, and with neither `beforeExit` nor `exit`.
  worker-output-skips-parent:
    title: Writes a worker's output at once, not through its parent's loop.
  zlib-skips-the-thread-pool:
    title: '`zlib` does its work within the ticks, on the main thread, and never returns to the loop.'
failures:
- case: children/exit-destroys-input
  versions: '2.9'
  rule: child-processes
  cause: child-input-stays-open
  excuses: [[spawn false, exit false]]
- case: children/exit-drains
  versions: '2.9'
  rule: child-processes
  cause: callbacks-are-microtasks
  excuses: [[microtask, tick, immediate, timer]]
- case: children/kill-is-not-exit
  versions: '2.9'
  rule: child-processes
  cause: kill-sets-signal-code
  excuses: [[killed true SIGKILL, exit SIGKILL, close SIGKILL]]
- case: closing/close-from-close
  versions: '2.9'
  rule: close-callbacks
  cause: port-close-is-a-tick
  excuses: [[first closed, second closed, immediate]]
- case: closing/global-port-is-an-emitter
  versions: '2.9'
  rule: event-target
  cause: global-port-lacks-on
  excuses: [{log: [], end: exit, code: 1}]
- case: closing/last-closed-first
  versions: '2.9'
  rule: close-callbacks
  cause: port-close-is-a-tick
  excuses: [[close A, close B, close C, tick A, tick B, tick C]]
- case: closing/same-turn-as-check
  versions: '2.9'
  rule: close-callbacks
  cause: port-close-is-a-tick
  excuses: [[close, same batch, next batch]]
- case: closing/twin-closes-a-turn-later
  versions: '2.9'
  rule: close-callbacks
  cause: port-close-is-a-tick
  excuses: [[closed, last message, twin closed, next turn]]
- case: context/child-events
  versions: '2.9'
  rule: handle-context
  cause: child-output-loses-store
  excuses: [[spawn in A, data in none, exit in A, close in A]]
- case: context/client-socket
  versions: '2.9'
  rule: handle-context
  cause: sockets-lose-store
  excuses: [[connect in A, data in none, end in none, close in none]]
- case: context/exit-covers-queued-work
  versions: '2.9'
  rule: async-context
  cause: store-survives-exit
  excuses: [[inner immediate in A, outer immediate in A]]
- case: context/port-follows-creator
  versions: '2.9'
  rule: handle-context
  cause: port-store-follows-listener
  excuses: [[message in listener]]
- case: context/refused-connection
  versions: '2.9'
  rule: handle-context
  cause: sockets-lose-store
  excuses: [[error in A, close in none]]
- case: context/signal-timeout
  versions: '2.9'
  rule: async-context
  cause: signal-timeout-loses-store
  excuses: [[abort in none]]
- case: context/uncaught-exception
  versions: '2.9'
  rule: async-context
  cause: exception-handler-loses-store
  excuses: [[listener in none, next immediate in none]]
- case: entry/before-exit-settles-await
  versions: '2.9'
  rule: process-exit
  cause: unsettled-await-is-an-error
  excuses: [{log: [], end: exit, code: 1}]
- case: entry/module-callbacks-are-ordinary
  versions: '2.9'
  rule: tick-drain
  cause: loading-runs-microtasks
  excuses: [[microtask, tick]]
- case: entry/module-throws
  versions: '2.9'
  rule: uncaught-exceptions
  cause: no-exit-event-on-a-crash
  excuses: [{log: [microtask], end: exit, code: 1}]
- case: entry/module-tick-before-zero-timer
  versions: '2.9'
  rule: tick-drain
  cause: first-timers-before-ticks
  excuses: [[timer, tick]]
- case: entry/unsettled-top-level-await
  versions: '2.9'
  rule: entry-point
  cause: unsettled-await-is-an-error
  excuses: [{log: [immediate], end: exit, code: 1}]
- case: exceptions/crash-abandons-queues
  versions: '2.9'
  rule: uncaught-exceptions
  cause: runs-on-after-a-crash
  excuses: [{log: [microtask, timer, tick], end: exit, code: 1}]
- case: exceptions/handler-adds-a-turn
  versions: '2.9'
  rule: uncaught-exceptions
  cause: handled-exception-changes-nothing
  reason: Gives the loop no further turn after a handled exception, so the unreferenced immediate never runs.
  excuses: [[uncaught]]
- case: exceptions/handler-throws
  versions: '2.9'
  rule: uncaught-exceptions
  cause: throwing-handler-is-called-again
  excuses: [{log: [handler, handler], end: exit, code: 1}]
- case: exceptions/in-file-callback
  versions: '2.9'
  rule: uncaught-exceptions
  cause: callbacks-are-microtasks
  reason: Calls the handler for a file callback's exception only after the drain.
  excuses: any
- case: exceptions/in-immediate
  versions: '2.9'
  rule: uncaught-exceptions
  cause: handled-exception-changes-nothing
  reason: Drains after an immediate throws; Node first runs the next immediate.
  excuses: [[uncaught, tick, second, third]]
- case: exceptions/in-last-immediate
  versions: '2.9'
  rule: uncaught-exceptions
  cause: handled-exception-changes-nothing
  reason: Leaves new immediates for the next turn when the last of a batch throws; Node runs them in the same phase.
  excuses: [[uncaught, overdue timer, new immediate]]
- case: exceptions/in-main-script
  versions: '2.9'
  rule: uncaught-exceptions
  cause: first-timers-before-ticks
  excuses: [[uncaught, microtask, timer, tick]]
- case: exceptions/in-port-listener
  versions: '2.9'
  rule: uncaught-exceptions
  cause: handled-exception-changes-nothing
  reason: Delivers a port's next message in the same turn after its listener throws.
  excuses: [[message 1, uncaught, message 2, immediate]]
- case: exceptions/in-tick
  versions: '2.9'
  rule: uncaught-exceptions
  cause: handled-exception-changes-nothing
  reason: Goes on with the drain after a tick throws; Node 26 leaves the other ticks until after the next immediate.
  excuses: [[uncaught, second tick, microtask, next immediate]]
- case: exceptions/in-timer-same-list
  versions: '2.9'
  rule: uncaught-exceptions
  cause: handled-exception-changes-nothing
  reason: Drains after a timer throws; Node first runs the next timer of the same list.
  excuses: [[uncaught, tick from thrower, same delay, longer delay]]
- case: exceptions/monitor-comes-first
  versions: '2.9'
  rule: uncaught-exceptions
  cause: no-exit-event-on-a-crash
  excuses: [{log: [monitor uncaughtException], end: exit, code: 1}]
- case: exceptions/nothing-runs-after-a-crash
  versions: '2.9'
  rule: uncaught-exceptions
  cause: runs-on-after-a-crash
  excuses: [{log: [throwing, microtask, tick], end: exit, code: 1}]
- case: exit/natural-exit-runs-microtasks
  versions: '2.9'
  rule: process-exit
  cause: loading-runs-microtasks
  reason: Runs the microtask inside the first `exit` listener, when that sets the first timer. Otherwise it would never run it.
  excuses: [[first listener, microtask, second listener]]
- case: exit/new-work-restarts
  versions: '2.9'
  rule: process-exit
  sometimes: true
  cause: before-exit-is-not-repeated
  excuses: any
- case: exit/ticks-do-not-restart
  versions: '2.9'
  rule: tick-drain
  cause: loading-runs-microtasks
  excuses: [[beforeExit, microtask, tick, exit]]
- case: file-streams/drain-between-chunks
  versions: '2.9'
  rule: file-streams
  cause: callbacks-are-microtasks
  excuses: [[data, microtask, tick, data]]
- case: files/before-ports-in-poll
  versions: '2.9'
  rule: port-delivery
  cause: messages-wait-for-immediates
  excuses: any
- case: files/callback-drains
  versions: '2.9'
  rule: tick-drain
  cause: callbacks-are-microtasks
  excuses: any
- case: files/descriptor-calls
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  cause: ready-results-skip-the-loop
  excuses: any
- case: files/directory-calls
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  cause: ready-results-skip-the-loop
  excuses: any
- case: files/every-call-leaves-the-drain
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  cause: ready-results-skip-the-loop
  excuses: any
- case: files/follow-up-needs-a-turn
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  cause: ready-results-skip-the-loop
  excuses: [[follow-up, immediate]]
- case: files/handle-calls
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  cause: ready-results-skip-the-loop
  excuses: any
- case: files/never-before-the-drain
  versions: '2.9'
  rule: loop-phases
  cause: ready-results-skip-the-loop
  excuses: any
- case: files/opendir-calls-back-later
  versions: '2.9'
  rule: thread-pool
  cause: opendir-calls-back-at-once
  excuses: [[callback, opendir returned]]
- case: files/promise-resumes-in-poll
  versions: '2.9'
  rule: loop-phases
  sometimes: true
  cause: ready-results-skip-the-loop
  excuses: any
- case: files/request-from-listener
  versions: '2.9'
  rule: thread-pool
  sometimes: true
  cause: ready-results-skip-the-loop
  excuses: [[stat, immediate]]
- case: files/waits-for-microtask-chain
  versions: '2.9'
  rule: tick-drain
  sometimes: true
  cause: ready-results-skip-the-loop
  excuses: [[stat, end of chain]]
- case: handles/clear-drops-empty-list
  versions: '2.9'
  rule: timer-handles
  cause: cleared-list-is-kept
  excuses: [[due at 30, due at 20]]
- case: handles/two-refreshes-give-one-run
  versions: '2.9'
  rule: timer-handles
  cause: refresh-runs-twice
  excuses: [[run 1, run 2, run 3]]
- case: handles/unref-alone-never-runs
  versions: '2.9'
  rule: timer-handles
  cause: unreferenced-work-gets-a-turn
  excuses: [[timer, immediate, exit]]
- case: http-clients/response-drains
  versions: '2.9'
  rule: http-client
  cause: socket-microtasks-first
  excuses: [[microtask, tick, immediate, timer]]
- case: http-servers/client-leaves-within-body
  versions: '2.9'
  rule: http-server
  cause: response-closes-last
  excuses: [[data, aborted, error, close, response close]]
- case: http-servers/request-drains
  versions: '2.9'
  rule: http-server
  cause: socket-microtasks-first
  excuses: [[microtask, tick, immediate, timer]]
- case: loading/imported-body-is-a-microtask
  versions: '2.9'
  rule: tick-drain
  cause: import-ticks-first
  excuses: [[tick, microtask]]
- case: phases/full-cycle
  versions: '2.9'
  rule: close-callbacks
  cause: port-close-is-a-tick
  excuses: [[close, poll, check, timers]]
- case: phases/immediate-first-after-io
  versions: '2.9'
  rule: loop-phases
  sometimes: true
  cause: ready-results-skip-the-loop
  excuses: any
- case: phases/last-pass-runs-unref-timer
  versions: '2.9'
  rule: loop-phases
  cause: timers-open-the-turn
  excuses: [[immediate, exit]]
- case: phases/timer-immediate-and-file
  versions: '2.9'
  rule: loop-phases
  sometimes: true
  cause: ready-results-skip-the-loop
  excuses: any
- case: phases/unref-immediate-after-last-timer
  versions: '2.9'
  rule: loop-phases
  cause: timers-open-the-turn
  excuses: [[timer, unref immediate, exit]]
- case: ports/backlog-in-one-turn
  versions: '2.9'
  rule: port-delivery
  cause: small-message-batches
  excuses: any
- case: ports/broadcast-among-ports
  versions: '2.9'
  rule: port-delivery
  cause: messages-wait-for-immediates
  excuses: [[older port, newer port, immediate]]
- case: ports/drain-between-messages
  versions: '2.9'
  rule: tick-drain
  cause: callbacks-are-microtasks
  excuses: [[first listener 1, second listener 1, microtask, first listener 2, second listener 2, microtask, tick, tick]]
- case: ports/reply-direction
  versions: '2.9'
  rule: port-delivery
  cause: messages-wait-for-immediates
  excuses: [[port1, immediate, port2, port1 again]]
- case: ports/thousand-a-turn
  versions: '2.9'
  rule: port-delivery
  cause: small-message-batches
  excuses: any
- case: ports/unref-drops-message
  versions: '2.9'
  rule: port-delivery
  cause: unreferenced-work-gets-a-turn
  excuses: [[message, exit]]
- case: ports/waits-for-microtask-chain
  versions: '2.9'
  rule: tick-drain
  cause: ready-results-skip-the-loop
  excuses: [[message, end of chain]]
- case: servers/close-before-its-last-socket
  versions: '2.9'
  rule: server-events
  cause: server-close-is-late
  excuses: [[immediate, socket close, server close]]
- case: servers/connection-is-in-poll
  versions: '2.9'
  rule: server-events
  cause: socket-microtasks-first
  excuses: [[microtask, tick, immediate, timer]]
- case: servers/drop-over-the-limit
  versions: '2.9'
  rule: server-events
  cause: no-drop-event
  excuses: [[connection, close]]
- case: servers/idle-close-is-a-tick
  versions: '2.9'
  rule: server-events
  cause: server-close-is-late
  excuses: [[listening false, tick, close, callback]]
- case: signals/listener-drains
  versions: '2.9'
  rule: signal-events
  cause: callbacks-are-microtasks
  excuses: [[microtask, tick, immediate, timer]]
- case: signals/not-reentrant
  versions: '2.9'
  rule: signal-events
  sometimes: true
  cause: callbacks-are-microtasks
  excuses: [[signal 1, signal 2, tick]]
- case: sleeping/signal-timeout-is-unreferenced
  versions: '2.9'
  rule: promise-timers
  cause: signal-timeout-keeps-alive
  excuses: [[abort, exit]]
- case: sockets/attempt-before-connect
  versions: '2.9'
  rule: socket-events
  cause: no-connection-attempt-events
  excuses: [[call returned, connect]]
- case: sockets/connect-needs-the-loop
  versions: '2.9'
  rule: socket-events
  cause: socket-microtasks-first
  excuses: [[early microtask, connect, microtask, tick, immediate]]
- case: sockets/data-is-in-poll
  versions: '2.9'
  rule: socket-events
  cause: socket-microtasks-first
  excuses: [[microtask, tick, immediate, timer]]
- case: sockets/failed-attempt
  versions: '2.9'
  rule: socket-events
  cause: no-connection-attempt-events
  excuses: [[error]]
- case: sockets/one-accept-a-turn
  versions: '2.9'
  rule: socket-polling
  cause: accepts-all-at-once
  excuses: [[connection 1, connection 2, immediate 1, immediate 2]]
- case: sockets/shutdown-before-immediate
  versions: '2.9'
  rule: pending-callbacks
  cause: new-socket-calls-back-late
  excuses: [[immediate, finish]]
- case: sockets/small-write-is-a-tick
  versions: '2.9'
  rule: socket-events
  cause: new-socket-calls-back-late
  excuses: [[write returned, tick, written]]
- case: targets/throw-is-a-tick
  versions: '2.9'
  rule: event-target
  cause: no-exit-event-on-a-crash
  reason: Reports a listener's exception during the dispatch, as DOM prescribes, but then emits no `exit`.
  excuses: [{log: [], end: exit, code: 1}]
- case: threads/drain-between-messages
  versions: '2.9'
  rule: worker-threads
  cause: callbacks-are-microtasks
  excuses: [[first, microtask, second, tick], [first, microtask, tick, second]]
- case: threads/missing-file-is-an-event
  versions: '2.9'
  rule: worker-threads
  cause: missing-worker-file-crashes
  excuses: [{log: [], end: exit, code: 1}]
- case: threads/output-goes-through-parent
  versions: '2.9'
  rule: worker-threads
  cause: worker-output-skips-parent
  excuses: [[worker, parent]]
- case: threads/own-exit-events
  versions: '2.9'
  rule: worker-threads
  cause: no-before-exit-in-workers
  excuses: [[inner exit, exit]]
- case: threads/terminate-is-asynchronous
  versions: '2.9'
  rule: worker-threads
  cause: terminate-emits-exit-at-once
  excuses: [[exit, terminate returned, fulfilled, tick]]
- case: ticks/performance-observer-waits
  versions: '2.9'
  rule: promise-jobs
  cause: performance-observer-is-a-microtask
  excuses: [[observer, microtask]]
- case: ticks/random-int-calls-back-later
  versions: '2.9'
  rule: tick-drain
  cause: random-int-calls-back-at-once
  excuses: [[callback, randomInt returned]]
- case: ticks/warning-keeps-ticks-first
  versions: '2.9'
  rule: tick-drain
  cause: loading-runs-microtasks
  excuses: [[microtask, tick]]
- case: timers/rearm-from-cached-time
  versions: '2.9'
  rule: timer-rearm
  sometimes: true
  cause: overdue-timer-misses-a-turn
  excuses: [[turn 1, turn 2, timer]]
- case: unhandled/crash-after-drain
  versions: '2.9'
  rule: uncaught-exceptions
  cause: no-exit-event-on-a-crash
  excuses: [{log: [tick], end: exit, code: 1}]
- case: web-streams/closed-before-done
  versions: '2.9'
  rule: web-stream-reads
  cause: closed-after-reads
  excuses: [[read true, closed]]
- case: web-streams/pipe-never-writes-inside-enqueue
  versions: '2.9'
  rule: web-stream-pipes
  cause: pipe-writes-inside-enqueue
  excuses: [[write, enqueue returned]]
- case: zlib/bad-input-destroys
  versions: '2.9'
  rule: zlib-streams
  cause: zlib-skips-the-thread-pool
  excuses: [[Z_DATA_ERROR, close, microtask]]
- case: zlib/bad-input-is-later
  versions: '2.9'
  rule: zlib-streams
  cause: zlib-skips-the-thread-pool
  excuses: [[Z_DATA_ERROR, microtask]]
- case: zlib/brotli-needs-the-loop
  versions: '2.9'
  rule: zlib-streams
  cause: zlib-skips-the-thread-pool
  excuses: [[unpacked text, first microtask, second microtask]]
- case: zlib/callback-drains
  versions: '2.9'
  rule: zlib-streams
  sometimes: true
  cause: zlib-skips-the-thread-pool
  reason: Calls back from zlib within the ticks, so a timer set there races an immediate.
  excuses: [[tick, timer, immediate]]
- case: zlib/callback-needs-the-loop
  versions: '2.9'
  rule: zlib-streams
  cause: zlib-skips-the-thread-pool
  excuses: [[tick, callback, microtask]]
- case: zlib/loading-runs-no-microtask
  versions: '2.9'
  rule: run-to-completion
  cause: loading-runs-microtasks
  excuses: [[microtask, require returned]]
- case: zlib/stream-lifecycle
  versions: '2.9'
  rule: zlib-streams
  cause: zlib-skips-the-thread-pool
  excuses: [[data, finish, end, close, microtask]]
