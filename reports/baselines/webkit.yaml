engine: webkit
failures:
  - case: animations/rejected-before-cancel-event
    versions: '2.50'
    rule: animation-events
    reason: Rejects a cancelled animation's `finished` promise after the call, not inside it.
    excuses:
    - log:
      - microtask
      - AbortError
      - cancel event
      - frame callback
  - case: errors/module-reports-after-microtasks
    versions: '2.50'
    rule: error-reporting
    reason: Fires `error` for a module that throws before the module's microtasks. HTML reports it from a reaction to the module's promise.
    excuses: [[error, microtask]]
  - case: errors/script-reports-before-microtasks
    versions: '2.50'
    rule: error-reporting
    reason: Runs the microtasks of a script that threw before it fires `error`. HTML reports the exception first.
    excuses: [[microtask, error listener A, error listener B, timer]]
  - case: fetch/abort-needs-no-task
    versions: '2.50'
    rule: fetch-tasks
    reason: Does not reject an aborted fetch during `abort()`, but after the microtasks queued later.
    excuses: [[queued by listener, queued afterwards, AbortError]]
  - case: fetch/body-takes-another-task
    versions: '2.50'
    rule: fetch-tasks
    reason: Reads a body that has already arrived in microtasks alone, with no task.
    excuses: [[body, twenty microtasks]]
  - case: generators/delegation
    versions: '2.50'
    rule: async-generators
    reason: Awaits a value that `yield*` passes up a second time, as ECMAScript once required.
    excuses: [[step 1, step 2, step 3, delegated value, step 4, step 5, step 6]]
  - case: generators/delegation-to-array
    versions: '2.50'
    rule: async-generators
    reason: Awaits a value that `yield*` passes up a second time, as ECMAScript once required.
    excuses: [[step 1, step 2, plain, step 3, step 4, delegated, step 5]]
  - case: idle/waits-for-port-messages
    versions: '2.50'
    rule: idle-callbacks
    reason: Starts an idle period while a port message is waiting.
    excuses: [[idle, hop 1, hop 2, hop 3]]
  - case: iteration/rejected-item
    versions: '2.50'
    rule: async-iteration
    reason: 'Never resumes a `for await` over an array whose item is a rejected promise: the loop neither throws nor ends.'
    excuses: [[step 1, step 2, step 3]]
  - case: messages/close-keeps-queued
    versions: '2.50'
    rule: message-order
    reason: Drops the messages that are queued for a port when it is closed.
    excuses: [[first]]
  - case: modules/await-spares-siblings
    versions: '2.50'
    rule: module-evaluation
    reason: Waits for a module's top-level `await` before it starts the module's sibling.
    excuses: [[slow starts, slow ends, sibling, main]]
  - case: modules/awaiting-siblings-interleave
    versions: '2.50'
    rule: module-evaluation
    reason: Waits for a module's top-level `await` before it starts the module's sibling.
    excuses: [[long 1, long 2, long 3, short, main]]
  - case: modules/importers-run-together
    versions: '2.50'
    rule: module-evaluation
    reason: Lets microtasks run between modules that waited for the same dependency.
    excuses: [[first, microtask, second, main]]
  - case: mutations/callback-mutates-again
    versions: '2.50'
    rule: mutation-observers
    reason: Calls an observer that becomes pending during a batch in the same microtask, not in a new one.
    excuses: [[observer 1, observer 2, step 1, step 2]]
  - case: mutations/creation-order
    versions: '2.50'
    rule: mutation-observers
    reason: Calls an observer that becomes pending during a batch in the same microtask, not in a new one.
    excuses: [[observer A, observer C, observer B, microtask from A]]
  - case: observers/resize-creation-order
    versions: '2.50'
    rule: resize-observers
    reason: Calls resize observers in the order of their first `observe`, not of their creation.
    excuses: [[observer B, microtask B, observer A, microtask A]]
  - case: rejections/before-dom-content-loaded
    versions: '2.50'
    rule: task-sources
    reason: Fires `DOMContentLoaded` ahead of a rejection event that was queued earlier on the same task source.
    excuses: [[DOMContentLoaded, unhandled]]
  - case: scripts/import-settles-among-microtasks
    versions: '2.50'
    rule: module-evaluation
    reason: Settles the promise of `import()` one microtask late.
    excuses: [[step 1, step 2, step 3, imported, step 4]]
  - case: scripts/no-checkpoint-within-module-graph
    versions: '2.50'
    rule: microtask-checkpoint
    reason: Runs the next module script before the microtasks of the one before it.
    excuses: [[dependency, importer, next element, microtask]]
  - case: timers/seventh-is-clamped
    versions: '2.50'
    rule: timer-nesting
    reason: Clamps from the eleventh timer of a chain, not the seventh.
    excuses: [[delay 0, delay 4]]
  - case: timers/zero-interval-beats-later-timer
    versions: '2.50'
    rule: interval-rearm
    sometimes: true
    reason: Can run a zero timer ahead of the turn of a zero interval that was set again before it.
    excuses: [[turn 1, timer, turn 2]]
  - case: web-streams/break-waits-for-cancel
    versions: '2.50'
    rule: web-stream-reads
    reason: A readable stream is not async iterable.
    excuses:
    - log: []
  - case: web-streams/byob-respond-fulfils
    versions: '2.50'
    rule: web-stream-reads
    reason: Has no readable byte streams.
    excuses:
    - log: []
  - case: web-streams/closed-before-done
    versions: '2.50'
    rule: web-stream-reads
    reason: Ends the waiting reads before it fulfils the reader's `closed` promise.
    excuses:
    - log:
      - read true
      - closed
