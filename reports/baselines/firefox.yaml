engine: firefox
causes:
  beforeinput-holds-microtasks:
    title: Holds the microtasks of `beforeinput` and `input` listeners until the field has been edited and every `input` listener has run.
  clamps-early:
    title: Clamps from the fifth timer of a chain, not the seventh.
  dialogs-let-messages-in:
    title: Delivers a port's message while a dialog is open, in the middle of the script that opened it.
  discarded-promise-ignores-thenable:
    title: Never calls the `then` of a thenable that a reaction returns, if the program discards the promise that `then` gave it.
  disconnect-holds-intersections:
    title: After `disconnect`, never calls an intersection observer for the entries that are already queued.
    notes: '`takeRecords` still returns them.'
  error-before-microtasks:
    title: Fires `error` before the microtasks of the callback that threw.
    notes: Web IDL cleans up first, and reports afterwards.
  hidden-tabs-render:
    title: Still renders a hidden tab about once a second, with its frame callbacks and resize observers.
  import-takes-a-task:
    title: Takes a task for an `import()` of a module that is loaded already.
  resize-observers-by-observe:
    title: Calls resize observers in the order of their first `observe`, not of their creation.
  settled-promise-loses-priority:
    title: '`scheduler.yield` loses the inherited priority in a reaction to a promise that has already settled, as after `await null`.'
  zero-idle-timeout:
    title: 'Takes `timeout: 0` of an idle callback as a timeout that has passed. Only a positive one counts.'
failures:
- case: basics/queue-microtask-ignores-result
  versions: '153'
  rule: promise-resolution
  cause: discarded-promise-ignores-thenable
  excuses: [[]]
- case: dialogs/holds-back-a-ports-message
  versions: '153'
  rule: dialogs
  sometimes: true
  cause: dialogs-let-messages-in
  excuses: [['[alert] Wait', message, closed]]
- case: errors/callback-microtasks-before-report
  versions: '153'
  rule: error-reporting
  cause: error-before-microtasks
  excuses: [[error, microtask]]
- case: hidden/messages-run-and-nothing-paints
  versions: '153'
  rule: hidden-pages
  sometimes: true
  cause: hidden-tabs-render
- case: hidden/no-frames
  versions: '153'
  rule: hidden-pages
  cause: hidden-tabs-render
  excuses: [[hidden, frame, timer]]
- case: idle/zero-timeout-is-no-timeout
  versions: '153'
  rule: idle-callbacks
  cause: zero-idle-timeout
  excuses: [[zero timeout, plain]]
- case: input/microtask-between-beforeinput-and-edit
  versions: '153'
  rule: microtask-checkpoint
  cause: beforeinput-holds-microtasks
  excuses: [[edited, prevented]]
- case: input/microtask-between-input-listeners
  versions: '153'
  rule: event-dispatch
  cause: beforeinput-holds-microtasks
  excuses: [[field, document, microtask]]
- case: observers/intersection-survives-disconnect
  versions: '153'
  rule: intersection-observers
  sometimes: true
  cause: disconnect-holds-intersections
  excuses: [[disconnected]]
- case: observers/resize-creation-order
  versions: '153'
  rule: resize-observers
  cause: resize-observers-by-observe
  excuses: [[observer B, microtask B, observer A, microtask A]]
- case: scheduler/yield-inherits-priority
  versions: '153'
  rule: scheduler-priority
  cause: settled-promise-loses-priority
  excuses: [[continuation, visible task, background task]]
- case: scripts/second-import-needs-no-task
  versions: '153'
  rule: script-order
  cause: import-takes-a-task
  excuses: [[still pending]]
- case: timers/sixth-is-not-clamped
  versions: '153'
  rule: timer-nesting
  cause: clamps-early
  excuses: [[set by message, sixth]]
