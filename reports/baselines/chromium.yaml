engine: chromium
causes:
  close-drops-messages:
    title: Drops the messages that are queued for a port when it is closed.
  disconnect-drops-intersections:
    title: '`disconnect` drops an intersection observer''s queued entries, though it should only remove the targets.'
  error-before-microtasks:
    title: Fires `error` before the microtasks of the callback that threw.
    notes: Web IDL cleans up first, and reports afterwards.
  import-takes-a-task:
    title: Settles each `import()` in a task of its own, even if the module is loaded already.
    notes: A chain of 500 microtasks does not let it in.
  json-rejection-is-not-reported:
    title: Fires no `unhandledrejection` when `json()` rejects because a body is not JSON.
  no-capture-outside-nodes:
    title: Calls the listeners of a target that is not a node in the order that they were added, capturing or not.
    notes: This is so for a plain `EventTarget`, an `AbortSignal` and the window.
  paused-animation-starts-outside-a-frame:
    title: On an idle page, lets a timer come between the `animationstart` of a paused animation and the frame callback that its listener requests.
    notes: With a running animation, or while frames are being requested, the event opens a frame as it should.
  rejections-after-loading:
    title: Fires `DOMContentLoaded` ahead of a rejection event that was queued earlier on the same task source.
failures:
- case: animations/start-before-frame-callbacks
  versions: '156.0'
  rule: animation-events
  cause: paused-animation-starts-outside-a-frame
  excuses: [[started, animationstart, microtask, timer, frame callback]]
- case: dispatch/plain-target-captures-first
  versions: '156'
  rule: event-dispatch
  cause: no-capture-outside-nodes
  excuses: [[bubble, capture]]
- case: errors/callback-microtasks-before-report
  versions: '156'
  rule: error-reporting
  cause: error-before-microtasks
  excuses: [[error, microtask]]
- case: messages/close-keeps-queued
  versions: '156'
  rule: message-order
  cause: close-drops-messages
  excuses: [[first]]
- case: observers/intersection-survives-disconnect
  versions: '156'
  rule: intersection-observers
  sometimes: true
  cause: disconnect-drops-intersections
  excuses: [[disconnected]]
- case: rejections/before-dom-content-loaded
  versions: '156'
  rule: task-sources
  cause: rejections-after-loading
  excuses: [[DOMContentLoaded, unhandled]]
- case: rejections/failed-body-read-is-reported
  versions: '156'
  rule: rejection-events
  cause: json-rejection-is-not-reported
  excuses: [[]]
- case: scripts/import-settles-among-microtasks
  versions: '156'
  rule: module-evaluation
  cause: import-takes-a-task
  reason: Settles the promise of `import()` only after a whole chain of microtasks that the module started.
  excuses: [[step 1, step 2, step 3, step 4, imported]]
- case: scripts/imports-share-one-fetch
  versions: '156'
  rule: script-order
  cause: import-takes-a-task
  reason: Gives each `import()` that waits for one file a task of its own, in either order.
  excuses: [[first, 20 microtasks later, second], [second, first, 20 microtasks later]]
- case: scripts/second-import-needs-no-task
  versions: '156'
  rule: script-order
  cause: import-takes-a-task
  reason: Takes a task for an `import()` of a module that is loaded already.
  excuses: [[still pending]]
