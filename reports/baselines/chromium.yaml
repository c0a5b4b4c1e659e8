engine: chromium
failures:
  - case: animations/start-before-frame-callbacks
    versions: '156.0'
    rule: animation-events
    reason: Runs a timer that an `animationstart` listener set ahead of the frame callback that it requested, so the event does not open a frame.
    excuses:
    - log:
      - started
      - animationstart
      - microtask
      - timer
      - frame callback
  - case: dispatch/plain-target-captures-first
    versions: '156'
    rule: event-dispatch
    reason: Calls the listeners of a target that is not a node in the order that they were added, capturing or not.
    excuses: [[bubble, capture]]
  - case: errors/callback-microtasks-before-report
    versions: '156'
    rule: error-reporting
    reason: Fires `error` before the microtasks of the callback that threw. Web IDL cleans up first, and reports afterwards.
    excuses: [[error, microtask]]
  - case: messages/close-keeps-queued
    versions: '156'
    rule: message-order
    reason: Drops the messages that are queued for a port when it is closed.
    excuses: [[first]]
  - case: observers/intersection-survives-disconnect
    versions: '156'
    rule: intersection-observers
    sometimes: true
    reason: Drops the queued entries on `disconnect`, which should only remove the targets. It shows when the message wins the race.
    excuses: [[disconnected]]
  - case: rejections/before-dom-content-loaded
    versions: '156'
    rule: task-sources
    reason: Fires `DOMContentLoaded` ahead of a rejection event that was queued earlier on the same task source.
    excuses: [[DOMContentLoaded, unhandled]]
  - case: rejections/failed-body-read-is-reported
    versions: '156'
    rule: rejection-events
    reason: Fires no `unhandledrejection` for the error of a body that is not JSON, though its console reports it.
    excuses: [[]]
  - case: scripts/import-settles-among-microtasks
    versions: '156'
    rule: module-evaluation
    reason: Settles the promise of `import()` only after a whole chain of microtasks that the module started.
    excuses: [[step 1, step 2, step 3, step 4, imported]]
  - case: scripts/second-import-needs-no-task
    versions: '156'
    rule: script-order
    reason: Takes a task for an `import()` of a module that is loaded already.
    excuses: [[still pending]]
  - case: scripts/imports-share-one-fetch
    versions: '156'
    rule: script-order
    reason: Gives each `import()` that waits for one file a task of its own, in either order.
    excuses: [[first, 20 microtasks later, second], [second, first, 20 microtasks later]]
