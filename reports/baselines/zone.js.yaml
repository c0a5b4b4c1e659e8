# zone.js in Chromium, with its default settings. Async functions stay native.
engine: zone.js
causes:
  adopts-at-once:
    title: Resolving a promise with a promise or thenable follows it at once, not in a job of its own.
  all-throws:
    title: '`Promise.all` throws the exception of its iterable, where it should return a rejected promise.'
  any-lists-errors-by-time:
    title: '`Promise.any` lists the errors in the order in which they came, not in that of its inputs.'
  chromium:
    title: Chromium fails this without zone.js too.
    notes: '`chromium.yaml` says why.'
  drains-after-each-listener:
    title: Runs its microtasks when a listener returns, even if the script that dispatched the event is still running.
    notes: Each of these cases passes with `__zone_symbol__enable_native_microtask_draining`.
  finally-is-early:
    title: '`finally` passes on its outcome as early as `then` does.'
  handled-rejection-is-reported:
    title: Fires `unhandledrejection` after a rejected promise has got its handler.
  handler-moves:
    title: Replacing an event handler such as `onclick` moves it behind the other listeners.
  listener-errors-wait:
    title: Reports a listener's exception only after the other listeners have run.
  microtask-errors-are-swallowed:
    title: An exception in a `queueMicrotask` callback goes to the console, and fires no `error` event.
  once-is-removed-late:
    title: Removes a `once` listener after calling it, so one that dispatches its own event recurses until the stack is full.
  own-microtask-queue:
    title: Keeps its own queue of microtasks, and empties all of it in one native microtask.
    notes: Each of these cases passes if every job gets a native microtask of its own.
  rejections-are-not-reported:
    title: Fires no `unhandledrejection` for a promise of its own that nothing handles.
  signal-removes-late:
    title: A signal removes its listeners from an `abort` listener, so an earlier one can still reach them.
  two-kinds-of-promise:
    title: Native promises and `await` take extra microtasks to meet its own `Promise`, whose reactions wait in another queue.
    notes: Each of these cases passes if its `Promise` and `queueMicrotask` are turned off.
failures:
- case: abort/listeners-run-at-once
  versions: '0.16'
  rule: abort-signals
  cause: drains-after-each-listener
  excuses:
  - log: [first listener, microtask, second listener, script ends]
- case: animations/finished-before-finish-event
  versions: '0.16'
  rule: animation-events
  cause: two-kinds-of-promise
  excuses:
  - log: [microtask, finished, finish event, frame callback]
- case: animations/rejected-before-cancel-event
  versions: '0.16'
  rule: animation-events
  cause: two-kinds-of-promise
  excuses:
  - log: [microtask, AbortError, cancel event, frame callback]
- case: animations/start-before-frame-callbacks
  versions: '0.16'
  rule: animation-events
  cause: chromium
  excuses: any
- case: await/ignores-patched-then
  versions: '0.16'
  rule: await
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, patched then]
- case: await/interleaves-with-then
  versions: '0.16'
  rule: await
  cause: two-kinds-of-promise
  excuses:
  - log: [then 1, then 2, then 3, await 1, await 2]
- case: await/nested-calls
  versions: '0.16'
  rule: await
  cause: own-microtask-queue
  excuses:
  - log: [step 1, step 2, step 3, step 4, inner, middle, outer]
- case: await/promise-or-value
  versions: '0.16'
  rule: await
  cause: two-kinds-of-promise
  excuses:
  - log: [awaited value, awaited promise]
- case: await/rejection
  versions: '0.16'
  rule: await
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, caught]
- case: await/rethrow-waits-for-finally
  versions: '0.16'
  rule: await
  cause: two-kinds-of-promise
  excuses:
  - log: [cleaned up, step 1, step 2, rejected with second]
- case: await/return-thenable
  versions: '0.16'
  rule: await
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, thenable]
- case: await/return-vs-return-await
  versions: '0.16'
  rule: await
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, step 4, return value, return promise, return await]
- case: await/shares-reaction-list
  versions: '0.16'
  rule: await
  cause: two-kinds-of-promise
  excuses:
  - log: [then before, then after, await]
- case: await/subclass
  versions: '0.16'
  rule: promise-resolution
  cause: own-microtask-queue
  excuses:
  - log: [step 1, step 2, step 3, step 4, resumed]
- case: await/thenable
  versions: '0.16'
  rule: await
  cause: own-microtask-queue
  excuses:
  - log: [step 1, step 2, step 3, then called, resumed]
- case: await/throw-rejects-at-once
  versions: '0.16'
  rule: await
  cause: two-kinds-of-promise
  excuses:
  - log: [caller goes on, step 1, step 2, body, parameter]
- case: combinators/any-all-rejected
  versions: '0.16'
  rule: promise-combinators
  cause: any-lists-errors-by-time
  excuses:
  - log: [step 1, step 2, step 3, early late, step 4]
- case: combinators/iterates-at-once
  versions: '0.16'
  rule: promise-combinators
  cause: all-throws
  excuses:
  - log: [first input, second input, step 1, step 2]
- case: combinators/race-against-adoption
  versions: '0.16'
  rule: promise-combinators
  cause: adopts-at-once
  excuses:
  - log: [adopting]
- case: combinators/thenable-input
  versions: '0.16'
  rule: promise-combinators
  cause: adopts-at-once
  excuses:
  - log: [then called, step 1, all, step 2, step 3, step 4]
- case: dispatch/handler-keeps-its-place
  versions: '0.16'
  rule: event-dispatch
  cause: handler-moves
  excuses:
  - log: [listener, replaced, listener, set anew]
- case: dispatch/nested-is-depth-first
  versions: '0.16'
  rule: event-dispatch
  cause: once-is-removed-late
  excuses: any
- case: dispatch/plain-target-captures-first
  versions: '0.16'
  rule: event-dispatch
  cause: chromium
  excuses: any
- case: dispatch/script-click-holds-microtasks
  versions: '0.16'
  rule: event-dispatch
  cause: drains-after-each-listener
  excuses:
  - log: [listener A, microtask A, listener B, microtask B, clicked]
- case: dispatch/signal-removes-before-abort
  versions: '0.16'
  rule: abort-signals
  cause: signal-removes-late
  excuses:
  - log: [ping, abort, ping, aborted]
- case: errors/listener-does-not-stop-dispatch
  versions: '0.16'
  rule: error-reporting
  cause: listener-errors-wait
  excuses:
  - log: [next listener, error, returned]
- case: errors/microtask-reports-at-once
  versions: '0.16'
  rule: error-reporting
  cause: microtask-errors-are-swallowed
  excuses:
  - log: [next microtask]
- case: errors/report-error-is-synchronous
  versions: '0.16'
  rule: error-reporting
  cause: drains-after-each-listener
  excuses:
  - log: [error reported, microtask, returned]
- case: errors/script-reports-before-microtasks
  versions: '0.16'
  rule: error-reporting
  cause: drains-after-each-listener
  excuses:
  - log: [error listener A, microtask, error listener B, timer]
- case: fetch/abort-needs-no-task
  versions: '0.16'
  rule: fetch-tasks
  cause: two-kinds-of-promise
  excuses:
  - log: [queued by listener, queued afterwards, AbortError]
- case: fetch/already-aborted
  versions: '0.16'
  rule: fetch-tasks
  cause: two-kinds-of-promise
  excuses:
  - log: [microtask, too late]
- case: generators/close-before-start
  versions: '0.16'
  rule: async-generators
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, thrown, returned]
- case: generators/delegation
  versions: '0.16'
  rule: async-generators
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, step 4, step 5, step 6, delegated value]
- case: generators/delegation-to-array
  versions: '0.16'
  rule: async-iteration
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, step 4, step 5, plain, delegated]
- case: generators/first-next
  versions: '0.16'
  rule: async-generators
  cause: two-kinds-of-promise
  excuses:
  - log: [created, body starts, next returned, step 1, step 2, step 3, yielded]
- case: generators/queued-requests
  versions: '0.16'
  rule: async-generators
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, step 4, past a, past b, a, b, done]
- case: generators/return-at-yield
  versions: '0.16'
  rule: async-generators
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, cleanup, returned]
- case: generators/return-closes-inner-loop
  versions: '0.16'
  rule: async-generators
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, step 4, source closed, returned]
- case: generators/return-statement
  versions: '0.16'
  rule: async-generators
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, bare return, return undefined]
- case: generators/return-through-delegation
  versions: '0.16'
  rule: async-generators
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, step 4, step 5, inner cleanup, outer cleanup, returned]
- case: generators/throw-at-yield
  versions: '0.16'
  rule: async-generators
  cause: two-kinds-of-promise
  excuses:
  - log: [caught, step 1, step 2, finished]
- case: generators/yield-awaits
  versions: '0.16'
  rule: async-generators
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, step 4, caught, fallback]
- case: iframes/foreign-promise-is-adopted
  versions: '0.16'
  rule: child-frames
  cause: two-kinds-of-promise
  excuses:
  - log: [step 2, step 3, own, foreign]
- case: iframes/one-microtask-queue
  versions: '0.16'
  rule: child-frames
  cause: own-microtask-queue
  excuses:
  - log: [parent 1, parent 2, child]
- case: iteration/break-awaits-return
  versions: '0.16'
  rule: async-iteration
  cause: own-microtask-queue
  excuses:
  - log: [step 1, step 2, step 3, return called, after loop]
- case: iteration/break-from-plain-iterator
  versions: '0.16'
  rule: async-iteration
  cause: own-microtask-queue
  excuses:
  - log: [step 1, step 2, step 3, step 4, step 5, array, generator]
- case: iteration/from-async-generator
  versions: '0.16'
  rule: async-iteration
  cause: two-kinds-of-promise
  excuses:
  - log: [pull a, step 1, step 2, step 3, step 4, step 5, step 6, step 7, pull b, ab]
- case: iteration/from-async-mapper
  versions: '0.16'
  rule: async-iteration
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, step 4, step 5, step 6, map a, map b, collected]
- case: iteration/over-array
  versions: '0.16'
  rule: async-iteration
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, step 4, step 5, step 6, step 7, plain, promise, loop ends]
- case: iteration/over-async-iterator
  versions: '0.16'
  rule: async-iteration
  cause: own-microtask-queue
  excuses:
  - log: [step 1, step 2, step 3, still a promise, loop ends]
- case: iteration/over-generator
  versions: '0.16'
  rule: async-generators
  cause: own-microtask-queue
  excuses:
  - log: [step 1, step 2, step 3, step 4, step 5, step 6, a, b, loop ends]
- case: iteration/rejected-item
  versions: '0.16'
  rule: async-iteration
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, caught]
- case: messages/close-keeps-queued
  versions: '0.16'
  rule: message-order
  cause: chromium
  excuses: any
- case: modules/importer-resumes
  versions: '0.16'
  rule: await
  cause: own-microtask-queue
  excuses:
  - log: [step 1, step 2, step 3, dependency ends, main]
- case: modules/top-level-await-step
  versions: '0.16'
  rule: await
  cause: two-kinds-of-promise
  excuses:
  - log: [step 1, step 2, step 3, first, second]
- case: mutations/callback-mutates-again
  versions: '0.16'
  rule: mutation-observers
  cause: own-microtask-queue
  excuses:
  - log: [observer 1, step 1, step 2, observer 2]
- case: mutations/queued-by-first-mutation
  versions: '0.16'
  rule: mutation-observers
  cause: own-microtask-queue
  excuses:
  - log: [script, before, between, 'records: 2']
- case: mutations/second-observer-rides-along
  versions: '0.16'
  rule: mutation-observers
  cause: own-microtask-queue
  excuses:
  - log: [microtask, observer A, observer B]
- case: observers/intersection-survives-disconnect
  versions: '0.16'
  rule: intersection-observers
  sometimes: true
  cause: chromium
  excuses: any
- case: promises/adoption-registers-late
  versions: '0.16'
  rule: promise-resolution
  cause: adopts-at-once
  excuses:
  - log: [outer, chained to inner]
- case: promises/finally-passes-value-late
  versions: '0.16'
  rule: promise-finally
  cause: finally-is-early
  excuses:
  - log: [step 1, finally, step 2, value, step 3, step 4, step 5]
- case: promises/finally-rejection-vs-throw
  versions: '0.16'
  rule: promise-finally
  cause: finally-is-early
  excuses:
  - log: [step 1, step 2, passed through, thrown, step 3, step 4, step 5]
- case: promises/finally-returns-promise
  versions: '0.16'
  rule: promise-finally
  cause: finally-is-early
  excuses:
  - log: [step 1, step 2, thenable, promise, step 3, step 4, step 5, step 6]
- case: promises/finally-waits
  versions: '0.16'
  rule: promise-finally
  cause: finally-is-early
  excuses:
  - log: [step 1, step 2, chain, step 3, step 4]
- case: promises/handler-returns-promise
  versions: '0.16'
  rule: promise-resolution
  cause: adopts-at-once
  excuses:
  - log: [step 1, step 2, promise, value, step 3, step 4, step 5]
- case: promises/nested-adoption
  versions: '0.16'
  rule: promise-resolution
  cause: adopts-at-once
  excuses:
  - log: [step 1, three layers, step 2, step 3, step 4, step 5, step 6]
- case: promises/patched-then-is-called
  versions: '0.16'
  rule: promise-resolution
  cause: adopts-at-once
  excuses:
  - log: [step 1, outer, step 2, step 3, step 4]
- case: promises/resolve-with-promise
  versions: '0.16'
  rule: promise-resolution
  cause: adopts-at-once
  excuses:
  - log: [step 1, adopted, handed back, step 2, step 3, step 4]
- case: promises/resolved-promise-is-locked
  versions: '0.16'
  rule: promise-resolution
  cause: adopts-at-once
  excuses:
  - log: [step 1, adopted, step 2, step 3, step 4]
- case: promises/subclass-is-adopted
  versions: '0.16'
  rule: promise-resolution
  cause: adopts-at-once
  excuses:
  - log: [step 1, as Promise, as Task, step 2, step 3, step 4]
- case: promises/thenable-chain
  versions: '0.16'
  rule: promise-resolution
  cause: adopts-at-once
  excuses:
  - log: [step 1, core, step 2, step 3, step 4, step 5]
- case: promises/thenable-read-now-called-later
  versions: '0.16'
  rule: promise-resolution
  cause: adopts-at-once
  excuses:
  - log: [then read, then called, script ends, step 1, fulfilled, step 2, step 3]
- case: promises/thenable-throws
  versions: '0.16'
  rule: promise-resolution
  cause: adopts-at-once
  excuses:
  - log: [step 1, method, getter, step 2, step 3]
- case: promises/throw-vs-returned-rejection
  versions: '0.16'
  rule: promise-resolution
  cause: adopts-at-once
  excuses:
  - log: [step 1, step 2, returned, thrown, step 3, step 4, step 5]
- case: puzzles/nested-boxes-script-click
  versions: '0.16'
  rule: event-dispatch
  cause: own-microtask-queue
  excuses:
  - log: [button, reaction, section, reaction, observer, timer, timer]
- case: rejections/before-dom-content-loaded
  versions: '0.16'
  rule: rejection-events
  cause: chromium
  excuses: any
- case: rejections/before-idle-callback
  versions: '0.16'
  rule: idle-callbacks
  cause: rejections-are-not-reported
  excuses: any
- case: rejections/caught-by-racing-timer
  versions: '0.16'
  rule: rejection-events
  cause: handled-rejection-is-reported
  excuses: any
- case: rejections/caught-during-own-event
  versions: '0.16'
  rule: rejection-events
  cause: rejections-are-not-reported
  excuses:
  - log: []
- case: rejections/caught-within-checkpoint
  versions: '0.16'
  rule: rejection-events
  cause: handled-rejection-is-reported
  excuses:
  - log: [caught, unhandled]
- case: rejections/event-is-a-task
  versions: '0.16'
  rule: rejection-events
  cause: rejections-are-not-reported
  excuses:
  - log: [microtask, timer]
- case: rejections/events-in-rejection-order
  versions: '0.16'
  rule: rejection-events
  cause: rejections-are-not-reported
  excuses:
  - log: []
- case: rejections/failed-body-read-is-reported
  versions: '0.16'
  rule: fetch-tasks
  cause: chromium
  excuses: any
- case: rejections/handled-keeps-its-place
  versions: '0.16'
  rule: rejection-events
  cause: rejections-are-not-reported
  excuses:
  - log: []
- case: rejections/late-handler-queues-a-task
  versions: '0.16'
  rule: rejection-events
  cause: rejections-are-not-reported
  excuses:
  - log: []
- case: rejections/one-task-for-the-batch
  versions: '0.16'
  rule: rejection-events
  cause: rejections-are-not-reported
  excuses:
  - log: [message]
- case: rejections/reaction-throws-no-error
  versions: '0.16'
  rule: rejection-events
  cause: rejections-are-not-reported
  excuses:
  - log: []
- case: rejections/rechecked-at-its-turn
  versions: '0.16'
  rule: rejection-events
  cause: rejections-are-not-reported
  excuses:
  - log: []
- case: scheduler/abort-rejects-at-once
  versions: '0.16'
  rule: scheduler-priority
  cause: two-kinds-of-promise
  excuses:
  - log: [before, queued by listener, AbortError]
- case: scheduler/yield-inherits-signal
  versions: '0.16'
  rule: scheduler-priority
  cause: two-kinds-of-promise
  excuses:
  - log: [microtask, AbortError]
- case: scripts/import-settles-among-microtasks
  versions: '0.16'
  rule: module-evaluation
  cause: chromium
  excuses: any
- case: scripts/imports-share-one-fetch
  versions: '0.16'
  rule: script-order
  cause: chromium
  excuses: any
- case: scripts/second-import-needs-no-task
  versions: '0.16'
  rule: script-order
  cause: chromium
  excuses: any
- case: web-streams/enqueue-fulfils-a-read
  versions: '0.16'
  rule: web-stream-reads
  cause: two-kinds-of-promise
  excuses:
  - log: [microtask, first a, second b]
- case: web-streams/queued-chunk-is-one-step
  versions: '0.16'
  rule: web-stream-reads
  cause: two-kinds-of-promise
  excuses:
  - log: [microtask, read]
