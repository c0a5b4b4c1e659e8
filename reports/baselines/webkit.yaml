engine: webkit
causes:
  aborted-fetch-takes-a-task:
    title: Rejects an aborted fetch from a task, not during `abort()`.
  body-takes-no-task:
    title: Reads a body that has already arrived in microtasks alone, with no task.
  cancelled-animation-rejects-late:
    title: Rejects a cancelled animation's `finished` promise a microtask after the call, not inside it.
  clamps-late:
    title: Clamps from the eleventh timer of a chain, not the seventh.
  close-drops-messages:
    title: Drops the messages that are queued for a port when it is closed.
  closed-after-reads:
    title: Closing a web stream ends the waiting reads before it fulfils the reader's `closed` promise.
  delegation-awaits-twice:
    title: Awaits a value that `yield*` passes up a second time, as ECMAScript once required.
  idle-ignores-messages:
    title: Starts an idle period while a port message is waiting.
  import-is-late:
    title: Settles the promise of `import()` one microtask late.
  module-error-is-early:
    title: Fires `error` for a module that throws before the module's microtasks.
    notes: HTML reports it from a reaction to the module's promise.
  module-scripts-share-a-checkpoint:
    title: Runs the next module script, or fires `load`, before the microtasks of a module script.
  modules-run-one-by-one:
    title: Its loader runs the modules of a graph one after another from promise reactions, and waits for each top-level `await`.
  no-byte-streams:
    title: Has no readable byte streams.
  observers-join-the-batch:
    title: Calls a mutation observer that becomes pending during a batch in the same microtask, not in a new one.
  rejected-item-hangs-the-loop:
    title: 'Never resumes a `for await` over an array whose item is a rejected promise: the loop neither throws nor ends.'
    notes: Over a generator, it throws as it should.
  rejections-after-loading:
    title: Fires `DOMContentLoaded` ahead of a rejection event that was queued earlier on the same task source.
  resize-observers-by-observe:
    title: Calls resize observers in the order of their first `observe`, not of their creation.
  sandboxed-frame-reads-modules:
    title: Delivers a WebAssembly module to a sandboxed iframe, where HTML puts the frame in another agent cluster and fires `messageerror`.
  script-error-is-late:
    title: Runs the microtasks of a script that threw before it fires `error`.
    notes: HTML reports the exception first.
  streams-are-not-iterable:
    title: A readable stream is not async iterable.
  zero-interval-is-slow:
    title: Can run a zero timer ahead of the turn of a zero interval that was set again before it.
failures:
- case: animations/rejected-before-cancel-event
  versions: '2.50'
  rule: animation-events
  cause: cancelled-animation-rejects-late
  excuses: [[microtask, AbortError, cancel event, frame callback]]
- case: errors/module-reports-after-microtasks
  versions: '2.50'
  rule: error-reporting
  cause: module-error-is-early
  excuses: [[error, microtask]]
- case: errors/script-reports-before-microtasks
  versions: '2.50'
  rule: error-reporting
  cause: script-error-is-late
  excuses: [[microtask, error listener A, error listener B, timer]]
- case: fetch/abort-needs-no-task
  versions: '2.50'
  rule: fetch-tasks
  cause: aborted-fetch-takes-a-task
  excuses: [[queued by listener, queued afterwards, AbortError]]
- case: fetch/body-takes-another-task
  versions: '2.50'
  rule: fetch-tasks
  cause: body-takes-no-task
  excuses: [[body, twenty microtasks]]
- case: generators/delegation
  versions: '2.50'
  rule: async-generators
  cause: delegation-awaits-twice
  excuses: [[step 1, step 2, step 3, delegated value, step 4, step 5, step 6]]
- case: generators/delegation-to-array
  versions: '2.50'
  rule: async-generators
  cause: delegation-awaits-twice
  excuses: [[step 1, step 2, plain, step 3, step 4, delegated, step 5]]
- case: idle/waits-for-port-messages
  versions: '2.50'
  rule: idle-callbacks
  cause: idle-ignores-messages
  excuses: [[idle, hop 1, hop 2, hop 3]]
- case: iframes/messageerror-keeps-its-place
  versions: '2.50'
  rule: child-frames
  cause: sandboxed-frame-reads-modules
  excuses: [[first, module, last]]
- case: iteration/rejected-item
  versions: '2.50'
  rule: async-iteration
  cause: rejected-item-hangs-the-loop
  excuses: [[step 1, step 2, step 3]]
- case: messages/close-keeps-queued
  versions: '2.50'
  rule: message-order
  cause: close-drops-messages
  excuses: [[first]]
- case: modules/await-spares-siblings
  versions: '2.50'
  rule: module-evaluation
  cause: modules-run-one-by-one
  reason: Waits for a module's top-level `await` before it starts the module's sibling.
  excuses: [[slow starts, slow ends, sibling, main]]
- case: modules/awaiting-siblings-interleave
  versions: '2.50'
  rule: module-evaluation
  cause: modules-run-one-by-one
  reason: Waits for a module's top-level `await` before it starts the module's sibling.
  excuses: [[long 1, long 2, long 3, short, main]]
- case: modules/importers-run-together
  versions: '2.50'
  rule: module-evaluation
  cause: modules-run-one-by-one
  reason: Lets microtasks run between modules that waited for the same dependency.
  excuses: [[first, microtask, second, main]]
- case: mutations/callback-mutates-again
  versions: '2.50'
  rule: mutation-observers
  cause: observers-join-the-batch
  excuses: [[observer 1, observer 2, step 1, step 2]]
- case: mutations/creation-order
  versions: '2.50'
  rule: mutation-observers
  cause: observers-join-the-batch
  excuses: [[observer A, observer C, observer B, microtask from A]]
- case: observers/resize-creation-order
  versions: '2.50'
  rule: resize-observers
  cause: resize-observers-by-observe
  excuses: [[observer B, microtask B, observer A, microtask A]]
- case: rejections/before-dom-content-loaded
  versions: '2.50'
  rule: task-sources
  cause: rejections-after-loading
  excuses: [[DOMContentLoaded, unhandled]]
- case: scripts/import-settles-among-microtasks
  versions: '2.50'
  rule: module-evaluation
  cause: import-is-late
  excuses: [[step 1, step 2, step 3, imported, step 4]]
- case: scripts/module-microtasks-before-load
  versions: '2.50'
  rule: microtask-checkpoint
  sometimes: true
  cause: module-scripts-share-a-checkpoint
  excuses: [[load, microtask]]
- case: scripts/no-checkpoint-within-module-graph
  versions: '2.50'
  rule: microtask-checkpoint
  cause: module-scripts-share-a-checkpoint
  excuses: [[dependency, importer, next element, microtask]]
- case: timers/seventh-is-clamped
  versions: '2.50'
  rule: timer-nesting
  cause: clamps-late
  excuses: [[delay 0, delay 4]]
- case: timers/zero-interval-beats-later-timer
  versions: '2.50'
  rule: interval-rearm
  sometimes: true
  cause: zero-interval-is-slow
  excuses: [[turn 1, timer, turn 2]]
- case: web-streams/break-waits-for-cancel
  versions: '2.50'
  rule: web-stream-reads
  cause: streams-are-not-iterable
  excuses: [[]]
- case: web-streams/byob-respond-fulfils
  versions: '2.50'
  rule: web-stream-reads
  cause: no-byte-streams
  excuses: [[]]
- case: web-streams/closed-before-done
  versions: '2.50'
  rule: web-stream-reads
  cause: closed-after-reads
  excuses: [[read true, closed]]
