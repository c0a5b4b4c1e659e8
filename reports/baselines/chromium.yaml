engine: chromium
failures:
  - case: dispatch/plain-target-captures-first
    versions: '156'
    rule: event-dispatch
    reason: Calls the listeners of a target that is not a node in the order that they were added, capturing or not.
  - case: errors/callback-microtasks-before-report
    versions: '156'
    rule: error-reporting
    reason: Fires `error` before the microtasks of the callback that threw. Web IDL cleans up first, and reports afterwards.
  - case: messages/close-keeps-queued
    versions: '156'
    rule: message-order
    reason: Drops the messages that are queued for a port when it is closed.
  - case: observers/intersection-survives-disconnect
    versions: '156'
    rule: intersection-observers
    sometimes: true
    reason: Drops the queued entries on `disconnect`, which should only remove the targets. It shows when the message wins the race.
  - case: rejections/before-dom-content-loaded
    versions: '156'
    rule: task-sources
    reason: Fires `DOMContentLoaded` ahead of a rejection event that was queued earlier on the same task source.
  - case: rejections/failed-body-read-is-reported
    versions: '156'
    rule: rejection-events
    reason: Fires no `unhandledrejection` for the error of a body that is not JSON, though its console reports it.
  - case: scripts/import-settles-among-microtasks
    versions: '156'
    rule: module-evaluation
    reason: Settles the promise of `import()` only after a whole chain of microtasks that the module started.
  - case: scripts/second-import-needs-no-task
    versions: '156'
    rule: script-order
    reason: Takes a task for an `import()` of a module that is loaded already.
  - case: scripts/imports-share-one-fetch
    versions: '156'
    rule: script-order
    reason: Gives each `import()` that waits for one file a task of its own, in either order.
