engine: happy-dom
causes:
  a-microtask-for-each-observer:
    title: Queues a microtask for each mutation observer, in the order of their first records, in place of one for all.
  abort-spares-fetch:
    title: Aborting does not reject a pending fetch from a virtual server.
  aborted-fetch-rejects-late:
    title: A fetch with an aborted signal rejects some microtasks later, not at once.
  body-takes-no-task:
    title: Gives the body of a response from a virtual server within microtasks, with no task.
  click-is-reentrant:
    title: '`click()` dispatches again while a click on the same element is in progress, until the stack overflows.'
  delays-are-not-converted:
    title: Hands a delay to Node's timers unconverted, where one that is out of range becomes 1 ms.
  dependent-signals-are-listeners:
    title: '`AbortSignal.any` listens for `abort` on its sources, so a dependant fires in the middle of their events.'
  exception-clears-interval:
    title: Clears an interval whose callback throws.
  external-scripts-are-synchronous:
    title: Loads and runs an external script synchronously, with no checkpoint after it.
  frame-callbacks-are-immediates:
    title: Each frame callback is an immediate of its own, with its own reading of the clock.
  handlers-come-last:
    title: Calls an `on…` handler after the listeners, wherever it was set among them.
  importer-skips-await:
    title: Runs an importer without waiting for the top-level `await` of its dependency.
  inline-modules-are-not-deferred:
    title: Runs an inline module when it is parsed, in place of deferring it.
  loader-takes-microtasks:
    title: Its own loader takes microtasks between the modules of one graph.
  no-checkpoints:
    title: Calls listeners and scripts from its own JavaScript, so no microtask can run until it has called them all.
  no-dom-content-loaded:
    title: Starts a document as `interactive`, and never fires `DOMContentLoaded`.
  no-nesting-clamp:
    title: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  no-scroll-event:
    title: Fires no `scroll` event when a script scrolls.
  no-transient-observers:
    title: Stops observing a subtree as soon as it is removed, not at the next delivery.
  once-is-removed-late:
    title: Removes a `once` listener only after its call, so a dispatch from inside it calls it again.
  removed-listener-runs:
    title: Still calls a listener that an earlier one has removed during the dispatch.
  zero-timers-share-a-batch:
    title: Runs all waiting zero-delay timers from one timer of Node.
    notes: So no microtask runs between them, and one cannot clear another. Timers with a delay are not affected.
failures:
- case: abort/dependant-marked-first
  versions: '21'
  rule: abort-signals
  cause: dependent-signals-are-listeners
  excuses: [[derived event, 'root event, derived.aborted=true']]
- case: abort/dependants-in-creation-order
  versions: '21'
  rule: abort-signals
  cause: dependent-signals-are-listeners
  excuses: [[nested, first, last, abort returned]]
- case: basics/microtasks-between-timers
  versions: '21'
  rule: microtask-checkpoint
  cause: zero-timers-share-a-batch
- case: checkpoints/between-message-listeners
  versions: '21'
  rule: microtask-checkpoint
  cause: no-checkpoints
  reason: Calls all the listeners of an event from one JavaScript stack, so no microtask runs between them.
  excuses: [[listener A, listener B, microtask A, microtask B]]
- case: checkpoints/resumed-by-timer
  versions: '21'
  rule: microtask-checkpoint
  cause: zero-timers-share-a-batch
- case: dispatch/click-is-not-reentrant
  versions: '21'
  rule: event-dispatch
  cause: click-is-reentrant
  excuses: any
- case: dispatch/handler-keeps-its-place
  versions: '21'
  rule: event-dispatch
  cause: handlers-come-last
  excuses: [[listener, replaced, listener, set anew]]
- case: dispatch/nested-is-depth-first
  versions: '21'
  rule: event-dispatch
  cause: once-is-removed-late
  excuses: any
- case: dispatch/removed-listener-is-skipped
  versions: '21'
  rule: event-dispatch
  cause: removed-listener-runs
  excuses: [[first, second, third, third, second]]
- case: errors/callback-microtasks-before-report
  versions: '21'
  rule: error-reporting
  cause: no-checkpoints
  reason: Fires `error` from a `catch` around the callback, ahead of the microtasks that it queued.
- case: errors/interval-survives
  versions: '21'
  rule: error-reporting
  cause: exception-clears-interval
- case: errors/module-reports-after-microtasks
  versions: '21'
  rule: error-reporting
  cause: no-checkpoints
  reason: Fires `error` for a module ahead of the microtasks that it queued.
  excuses: [[error, microtask]]
- case: fetch/abort-needs-no-task
  versions: '21'
  rule: fetch-tasks
  cause: abort-spares-fetch
- case: fetch/already-aborted
  versions: '21'
  rule: fetch-tasks
  cause: aborted-fetch-rejects-late
- case: fetch/body-takes-another-task
  versions: '21'
  rule: fetch-tasks
  cause: body-takes-no-task
- case: frames/one-timestamp
  versions: '21'
  rule: animation-frames
  sometimes: true
  cause: frame-callbacks-are-immediates
- case: frames/request-from-scroll-event
  versions: '21'
  rule: rendering-order
  cause: no-scroll-event
- case: frames/scroll-event-opens-frame
  versions: '21'
  rule: rendering-order
  cause: no-scroll-event
- case: modules/await-spares-siblings
  versions: '21'
  rule: module-evaluation
  cause: importer-skips-await
- case: modules/awaiting-siblings-interleave
  versions: '21'
  rule: module-evaluation
  cause: importer-skips-await
  excuses: [[long 1, long 2, short, main, long 3]]
- case: modules/depth-first-once
  versions: '21'
  rule: module-evaluation
  cause: loader-takes-microtasks
  excuses: [[shared, microtask, left, right, main]]
- case: modules/importer-resumes
  versions: '21'
  rule: module-evaluation
  cause: importer-skips-await
  excuses: [[step 1, dependency ends, main, step 2, step 3]]
- case: modules/importers-run-together
  versions: '21'
  rule: module-evaluation
  cause: loader-takes-microtasks
  excuses: [[first, microtask, second, main]]
- case: mutations/creation-order
  versions: '21'
  rule: mutation-observers
  cause: a-microtask-for-each-observer
  excuses: [[observer C, observer A, microtask from A, observer B]]
- case: mutations/removed-subtree-until-delivery
  versions: '21'
  rule: mutation-observers
  cause: no-transient-observers
  excuses: [[childList, changed again]]
- case: mutations/second-observer-rides-along
  versions: '21'
  rule: mutation-observers
  cause: a-microtask-for-each-observer
  excuses: [[observer A, microtask, observer B]]
- case: scripts/async-runs-when-ready
  versions: '21'
  rule: script-order
  cause: no-dom-content-loaded
  excuses: [[inline, async, load]]
- case: scripts/await-holds-importer-only
  versions: '21'
  rule: module-evaluation
  cause: importer-skips-await
  excuses: [[next element, slow starts, importer, load, slow ends]]
- case: scripts/checkpoint-between-scripts
  versions: '21'
  rule: script-order
  cause: no-checkpoints
  reason: Runs the scripts of a page from one JavaScript stack, so no microtask runs between them.
- case: scripts/current-script-outlasts-microtasks
  versions: '21'
  rule: script-order
  cause: no-checkpoints
  reason: Puts `currentScript` back as soon as the script returns, before its microtasks run.
- case: scripts/deferred-and-modules-in-order
  versions: '21'
  rule: script-order
  cause: inline-modules-are-not-deferred
  excuses: [[inline module, inline ignores defer, deferred, external module], [inline module, inline ignores defer, external module, deferred]]
- case: scripts/exception-spares-next-script
  versions: '21'
  rule: script-order
  cause: inline-modules-are-not-deferred
  excuses: [[error, module, next script]]
- case: scripts/external-blocks-parser
  versions: '21'
  rule: script-order
  cause: external-scripts-are-synchronous
  excuses: [[before, external, after, microtask]]
- case: scripts/inserted-external-then-load
  versions: '21'
  rule: script-order
  cause: external-scripts-are-synchronous
  excuses: [[inserted, script load, its microtask, microtask, window load]]
- case: scripts/no-checkpoint-within-module-graph
  versions: '21'
  rule: module-evaluation
  cause: loader-takes-microtasks
  excuses: [[next element, dependency, microtask, importer]]
- case: scripts/parser-mutations-before-script
  versions: '21'
  rule: script-order
  cause: no-checkpoints
  reason: Runs the scripts of a page from one JavaScript stack, so no observer is called between them.
  excuses: [[next script, observer]]
- case: scripts/ready-states
  versions: '21'
  rule: script-order
  cause: no-dom-content-loaded
  excuses: [[interactive, complete, load]]
- case: scripts/timer-races-loading
  versions: '21'
  rule: script-order
  cause: no-dom-content-loaded
- case: timers/clamp-slows-chain
  versions: '21'
  rule: timer-nesting
  sometimes: true
  cause: no-nesting-clamp
- case: timers/clamp-slows-interval
  versions: '21'
  rule: timer-nesting
  sometimes: true
  cause: no-nesting-clamp
- case: timers/clear-cancels-due-task
  versions: '21'
  rule: interval-rearm
  cause: zero-timers-share-a-batch
  reason: Cannot clear a zero-delay timer once its batch has begun.
- case: timers/clear-functions-swap
  versions: '21'
  rule: interval-rearm
  cause: zero-timers-share-a-batch
  reason: '`clearInterval` does not cancel a zero-delay timeout.'
- case: timers/deep-chain-is-clamped
  versions: '21'
  rule: timer-nesting
  sometimes: true
  cause: no-nesting-clamp
- case: timers/delay-wraps-at-32-bits
  versions: '21'
  rule: timer-conversion
  cause: delays-are-not-converted
- case: timers/odd-delays-are-zero
  versions: '21'
  rule: timer-conversion
  cause: delays-are-not-converted
- case: timers/seventh-is-clamped
  versions: '21'
  rule: timer-nesting
  sometimes: true
  cause: no-nesting-clamp
- case: timers/signal-timeouts-keep-order
  versions: '21'
  rule: microtask-checkpoint
  cause: zero-timers-share-a-batch
