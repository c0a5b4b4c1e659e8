# workerd at the newest compatibility date of its release, judged by the minimum common web API.
engine: workerd
causes:
  abort-cancels-first:
    title: An aborted pipe cancels its source before it aborts its destination.
  early-rejection-is-lost:
    title: A promise that is rejected before any `unhandledrejection` listener has been added is never reported.
  listener-added-again-is-called:
    title: A listener that is removed and added again during a dispatch is still called by that dispatch.
    notes: One that is only removed is skipped, as it should be.
  listener-starts-port:
    title: '`addEventListener` starts a port, which only `start` and `onmessage` should do.'
  messages-are-microtasks:
    title: Delivers the messages of a port from microtasks, so other microtasks do not run between two of them.
  node-timers:
    title: The global timers are those of Node, in which a delay that is missing or too large becomes 1 ms.
    notes: '`setTimeout` returns a `Timeout` object at this compatibility date.'
  pull-does-not-wait-for-start:
    title: A read calls `pull` at once, though `start` has not settled.
  read-is-late:
    title: A read of a stream is fulfilled one microtask later than the standard says.
  read-settles-before-closed:
    title: When a stream ends, fails or is released, a waiting read settles before the reader's `closed`.
  rejection-events-share-a-checkpoint:
    title: Fires `unhandledrejection` for several promises with no microtasks between them.
  rejection-handled-is-synchronous:
    title: Fires `rejectionhandled` inside the call that adds the handler, not from a task.
  tee-branches-are-independent:
    title: The branches of a tee do not wait for each other. The one that read first gets a chunk first, and cancelling one settles at once.
  timer-errors-are-not-reported:
    title: An exception in a timer fires no `error` event.
    notes: One in a `queueMicrotask` callback does.
  timers-are-not-clamped:
    title: Nested timers are never clamped to 4 ms.
failures:
- case: checkpoints/between-port-messages
  versions: '1.20261229'
  rule: message-order
  cause: messages-are-microtasks
  excuses:
  - log: [message A, message B, microtask A, microtask B]
- case: dispatch/removed-listener-is-skipped
  versions: '1.20261229'
  rule: event-dispatch
  cause: listener-added-again-is-called
  excuses:
  - log: [first, second, third, third, second]
- case: errors/callback-microtasks-before-report
  versions: '1.20261229'
  rule: error-reporting
  cause: timer-errors-are-not-reported
  excuses:
  - log: [microtask]
- case: errors/interval-survives
  versions: '1.20261229'
  rule: interval-rearm
  cause: timer-errors-are-not-reported
  excuses:
  - log: []
- case: messages/onmessage-starts-port
  versions: '1.20261229'
  rule: message-order
  cause: listener-starts-port
  excuses:
  - log: [listener, assigned]
- case: messages/port-waits-for-start
  versions: '1.20261229'
  rule: message-order
  cause: listener-starts-port
  excuses:
  - log: [held, fresh, started]
- case: rejections/caught-by-racing-timer
  versions: '1.20261229'
  rule: rejection-events
  cause: rejection-handled-is-synchronous
  excuses:
  - log: [unhandled, handled late, caught]
- case: rejections/caught-during-own-event
  versions: '1.20261229'
  rule: rejection-events
  cause: rejection-handled-is-synchronous
  excuses:
  - log: [unhandled, handled late, caught]
- case: rejections/events-in-rejection-order
  versions: '1.20261229'
  rule: rejection-events
  cause: rejection-events-share-a-checkpoint
  excuses:
  - log: [unhandled newer, unhandled older, microtask newer, microtask older]
- case: rejections/handled-keeps-its-place
  versions: '1.20261229'
  rule: rejection-events
  cause: early-rejection-is-lost
  excuses:
  - log: []
- case: rejections/late-handler-queues-a-task
  versions: '1.20261229'
  rule: rejection-events
  cause: rejection-handled-is-synchronous
  excuses:
  - log: [unhandled, handled late, attached, caught, microtask]
- case: timers/clamp-slows-chain
  versions: '1.20261229'
  rule: timer-nesting
  sometimes: true
  cause: timers-are-not-clamped
  excuses: any
- case: timers/clamp-slows-interval
  versions: '1.20261229'
  rule: timer-nesting
  sometimes: true
  cause: timers-are-not-clamped
  excuses: any
- case: timers/deep-chain-is-clamped
  versions: '1.20261229'
  rule: timer-nesting
  cause: timers-are-not-clamped
  excuses: any
- case: timers/delay-wraps-at-32-bits
  versions: '1.20261229'
  rule: timer-conversion
  cause: node-timers
  excuses: any
- case: timers/odd-delays-are-zero
  versions: '1.20261229'
  rule: timer-conversion
  cause: node-timers
  excuses: any
- case: timers/seventh-is-clamped
  versions: '1.20261229'
  rule: timer-nesting
  cause: timers-are-not-clamped
  excuses: any
- case: web-streams/closed-before-done
  versions: '1.20261229'
  rule: web-stream-reads
  cause: read-settles-before-closed
  excuses:
  - log: [read true, closed]
- case: web-streams/enqueue-fulfils-a-read
  versions: '1.20261229'
  rule: web-stream-reads
  cause: read-is-late
  excuses:
  - log: [microtask, first a, second b]
- case: web-streams/error-rejects-closed-first
  versions: '1.20261229'
  rule: web-stream-reads
  cause: read-settles-before-closed
  excuses:
  - log: [read rejected, closed rejected]
- case: web-streams/pipe-signal-aborts-then-cancels
  versions: '1.20261229'
  rule: web-stream-pipes
  cause: abort-cancels-first
  excuses:
  - log: [cancel, abort, AbortError]
- case: web-streams/pull-waits-for-start
  versions: '1.20261229'
  rule: web-stream-reads
  cause: pull-does-not-wait-for-start
  excuses:
  - log: [pull, started]
- case: web-streams/queued-chunk-is-one-step
  versions: '1.20261229'
  rule: web-stream-reads
  cause: read-is-late
  excuses:
  - log: [microtask, read]
- case: web-streams/release-rejects-reads
  versions: '1.20261229'
  rule: web-stream-reads
  cause: read-settles-before-closed
  excuses:
  - log: [read TypeError, closed TypeError]
- case: web-streams/tee-cancels-with-both
  versions: '1.20261229'
  rule: web-stream-reads
  cause: tee-branches-are-independent
  excuses:
  - log: [left settled, cancelling right, source cancelled]
- case: web-streams/tee-feeds-first-branch-first
  versions: '1.20261229'
  rule: web-stream-reads
  cause: tee-branches-are-independent
  excuses:
  - log: [right, left]
