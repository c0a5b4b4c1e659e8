engine: happy-dom
failures:
  - case: abort/dependant-marked-first
    versions: '21'
    rule: abort-signals
    reason: '`AbortSignal.any` listens for `abort` on its sources, so a dependant fires in the middle of their events.'
    excuses: [[derived event, 'root event, derived.aborted=true']]
  - case: abort/dependants-in-creation-order
    versions: '21'
    rule: abort-signals
    reason: '`AbortSignal.any` listens for `abort` on its sources, so a dependant fires in the middle of their events.'
    excuses: [[nested, first, last, abort returned]]
  - case: basics/microtasks-between-timers
    versions: '21'
    rule: microtask-checkpoint
    reason: Runs all waiting zero-delay timers from one timer of Node, so no microtask runs between them.
  - case: checkpoints/between-message-listeners
    versions: '21'
    rule: microtask-checkpoint
    reason: Calls all the listeners of an event from one JavaScript stack, so no microtask runs between them.
    excuses: [[listener A, listener B, microtask A, microtask B]]
  - case: checkpoints/resumed-by-timer
    versions: '21'
    rule: microtask-checkpoint
    reason: Runs all waiting zero-delay timers from one timer of Node, so no microtask runs between them.
  - case: dispatch/click-is-not-reentrant
    versions: '21'
    rule: event-dispatch
    reason: '`click()` dispatches again while a click on the same element is in progress, until the stack overflows.'
    excuses: any
  - case: dispatch/handler-keeps-its-place
    versions: '21'
    rule: event-dispatch
    reason: Calls an `on…` handler after the listeners, wherever it was set among them.
    excuses: [[listener, replaced, listener, set anew]]
  - case: dispatch/nested-is-depth-first
    versions: '21'
    rule: event-dispatch
    reason: Removes a `once` listener only after its call, so a dispatch from inside it calls it again.
    excuses: any
  - case: dispatch/removed-listener-is-skipped
    versions: '21'
    rule: event-dispatch
    reason: Still calls a listener that an earlier one has removed during the dispatch.
    excuses: [[first, second, third, third, second]]
  - case: errors/callback-microtasks-before-report
    versions: '21'
    rule: error-reporting
    reason: Fires `error` from a `catch` around the callback, ahead of the microtasks that it queued.
  - case: errors/interval-survives
    versions: '21'
    rule: error-reporting
    reason: Clears an interval whose callback throws.
  - case: errors/module-reports-after-microtasks
    versions: '21'
    rule: error-reporting
    reason: Fires `error` for a module ahead of the microtasks that it queued.
    excuses: [[error, microtask]]
  - case: fetch/abort-needs-no-task
    versions: '21'
    rule: fetch-tasks
    reason: Aborting does not reject a pending fetch from a virtual server.
  - case: fetch/already-aborted
    versions: '21'
    rule: fetch-tasks
    reason: A fetch with an aborted signal rejects some microtasks later, not at once.
  - case: fetch/body-takes-another-task
    versions: '21'
    rule: fetch-tasks
    reason: Gives the body of a response from a virtual server within microtasks, with no task.
  - case: frames/one-timestamp
    versions: '21'
    rule: animation-frames
    sometimes: true
    reason: Each frame callback is an immediate of its own, with its own reading of the clock.
  - case: frames/request-from-scroll-event
    versions: '21'
    rule: rendering-order
    reason: Fires no `scroll` event when a script scrolls.
  - case: frames/scroll-event-opens-frame
    versions: '21'
    rule: rendering-order
    reason: Fires no `scroll` event when a script scrolls.
  - case: modules/await-spares-siblings
    versions: '21'
    rule: module-evaluation
    reason: Runs an importer without waiting for the top-level `await` of its dependency.
  - case: modules/awaiting-siblings-interleave
    versions: '21'
    rule: module-evaluation
    reason: Runs an importer without waiting for the top-level `await` of its dependency.
    excuses: [[long 1, long 2, short, main, long 3]]
  - case: modules/depth-first-once
    versions: '21'
    rule: module-evaluation
    reason: Its own loader takes microtasks between the modules of one graph.
    excuses: [[shared, microtask, left, right, main]]
  - case: modules/importer-resumes
    versions: '21'
    rule: module-evaluation
    reason: Its own loader resumes an importer a microtask early after an awaiting dependency.
    excuses: [[step 1, dependency ends, main, step 2, step 3]]
  - case: modules/importers-run-together
    versions: '21'
    rule: module-evaluation
    reason: Its own loader takes microtasks between the modules of one graph.
    excuses: [[first, microtask, second, main]]
  - case: mutations/creation-order
    versions: '21'
    rule: mutation-observers
    reason: Queues a microtask for each observer, in the order of their first records, in place of one for all.
    excuses: [[observer C, observer A, microtask from A, observer B]]
  - case: mutations/removed-subtree-until-delivery
    versions: '21'
    rule: mutation-observers
    reason: Stops observing a subtree as soon as it is removed, with no transient observer until the next delivery.
    excuses: [[childList, changed again]]
  - case: mutations/second-observer-rides-along
    versions: '21'
    rule: mutation-observers
    reason: Queues a microtask for each observer, in the order of their first records, in place of one for all.
    excuses: [[observer A, microtask, observer B]]
  - case: scripts/async-runs-when-ready
    versions: '21'
    rule: script-order
    reason: Never fires `DOMContentLoaded`.
    excuses: [[inline, async, load]]
  - case: scripts/await-holds-importer-only
    versions: '21'
    rule: module-evaluation
    reason: Runs an importer without waiting for the top-level `await` of its dependency.
    excuses: [[next element, slow starts, importer, load, slow ends]]
  - case: scripts/checkpoint-between-scripts
    versions: '21'
    rule: script-order
    reason: Runs the scripts of a page from one JavaScript stack, so no microtask runs between them.
  - case: scripts/current-script-outlasts-microtasks
    versions: '21'
    rule: script-order
    reason: Puts `currentScript` back as soon as the script returns, before its microtasks run.
  - case: scripts/deferred-and-modules-in-order
    versions: '21'
    rule: script-order
    reason: Runs an inline module when it is parsed, in place of deferring it.
    excuses: [[inline module, inline ignores defer, deferred, external module], [inline module, inline ignores defer, external module, deferred]]
  - case: scripts/exception-spares-next-script
    versions: '21'
    rule: script-order
    reason: Runs an inline module when it is parsed, in place of deferring it.
    excuses: [[error, module, next script]]
  - case: scripts/external-blocks-parser
    versions: '21'
    rule: script-order
    reason: Loads and runs an external script synchronously, with no checkpoint after it.
    excuses: [[before, external, after, microtask]]
  - case: scripts/inserted-external-then-load
    versions: '21'
    rule: script-order
    reason: Loads and runs an external script synchronously, with no checkpoint after it.
    excuses: [[inserted, script load, its microtask, microtask, window load]]
  - case: scripts/no-checkpoint-within-module-graph
    versions: '21'
    rule: module-evaluation
    reason: Its own loader takes microtasks between the modules of one graph.
    excuses: [[next element, dependency, microtask, importer]]
  - case: scripts/parser-mutations-before-script
    versions: '21'
    rule: script-order
    reason: Runs the scripts of a page from one JavaScript stack, so no observer is called between them.
    excuses: [[next script, observer]]
  - case: scripts/ready-states
    versions: '21'
    rule: script-order
    reason: Starts a document as `interactive`, and never fires `DOMContentLoaded`.
    excuses: [[interactive, complete, load]]
  - case: scripts/timer-races-loading
    versions: '21'
    rule: script-order
    reason: Never fires `DOMContentLoaded`.
  - case: timers/clamp-slows-chain
    versions: '21'
    rule: timer-nesting
    sometimes: true
    reason: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  - case: timers/clamp-slows-interval
    versions: '21'
    rule: timer-nesting
    sometimes: true
    reason: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  - case: timers/clear-cancels-due-task
    versions: '21'
    rule: interval-rearm
    reason: Cannot clear a zero-delay timer once its batch has begun.
  - case: timers/clear-functions-swap
    versions: '21'
    rule: interval-rearm
    reason: '`clearInterval` does not cancel a zero-delay timeout.'
  - case: timers/deep-chain-is-clamped
    versions: '21'
    rule: timer-nesting
    sometimes: true
    reason: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  - case: timers/delay-wraps-at-32-bits
    versions: '21'
    rule: timer-conversion
    reason: Hands a delay to Node's timers unconverted, where one that is out of range becomes 1 ms.
  - case: timers/microtask-inherits-nesting
    versions: '21'
    rule: timer-nesting
    sometimes: true
    reason: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  - case: timers/odd-delays-are-zero
    versions: '21'
    rule: timer-conversion
    reason: Hands a delay to Node's timers unconverted, where one that is out of range becomes 1 ms.
  - case: timers/seventh-is-clamped
    versions: '21'
    rule: timer-nesting
    sometimes: true
    reason: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  - case: timers/signal-timeouts-keep-order
    versions: '21'
    rule: microtask-checkpoint
    reason: Runs all waiting zero-delay timers from one timer of Node, so no microtask runs between them.
