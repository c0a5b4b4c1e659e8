engine: firefox
failures:
  - case: basics/queue-microtask-ignores-result
    versions: '153'
    rule: promise-resolution
    reason: Never calls the `then` of a thenable that a reaction returns, if the program discards the promise that `then` gave it.
    excuses: [[]]
  - case: errors/callback-microtasks-before-report
    versions: '153'
    rule: error-reporting
    reason: Fires `error` before the microtasks of the callback that threw. Web IDL cleans up first, and reports afterwards.
    excuses: [[error, microtask]]
  - case: hidden/messages-run-and-nothing-paints
    versions: '153'
    rule: hidden-pages
    sometimes: true
    reason: Still renders a hidden tab at a low rate, and calls its resize observers if a frame falls within the run.
  - case: hidden/no-frames
    versions: '153'
    rule: hidden-pages
    reason: Still runs frame callbacks in a hidden tab, at a low rate.
    excuses: [[hidden, frame, timer]]
  - case: idle/zero-timeout-is-no-timeout
    versions: '153'
    rule: idle-callbacks
    reason: 'Takes `timeout: 0` as a timeout that has passed. Only a positive one counts.'
    excuses: [[zero timeout, plain]]
  - case: input/microtask-between-beforeinput-and-edit
    versions: '153'
    rule: microtask-checkpoint
    reason: Holds the microtasks of a `beforeinput` listener until the field has been edited and `input` has fired.
    excuses: [[edited, prevented]]
  - case: observers/intersection-survives-disconnect
    versions: '153'
    rule: intersection-observers
    sometimes: true
    reason: Drops the queued entries on `disconnect`, which should only remove the targets. It shows when the message wins the race.
    excuses: [[disconnected]]
  - case: observers/resize-creation-order
    versions: '153'
    rule: resize-observers
    reason: Calls resize observers in the order of their first `observe`, not of their creation.
    excuses: [[observer B, microtask B, observer A, microtask A]]
  - case: scheduler/yield-inherits-priority
    versions: '153'
    rule: scheduler-priority
    reason: Loses the inherited priority in a reaction to a promise that has already settled, as after `await null`.
    excuses: [[continuation, visible task, background task]]
  - case: timers/sixth-is-not-clamped
    versions: '153'
    rule: timer-nesting
    reason: Clamps from the fifth timer of a chain, not the seventh.
    excuses: [[set by message, sixth]]
  - case: scripts/second-import-needs-no-task
    versions: '153'
    rule: script-order
    reason: Takes a task for an `import()` of a module that is loaded already.
    excuses: [[still pending]]
  - case: dialogs/holds-back-a-ports-message
    versions: '153'
    rule: dialogs
    sometimes: true
    reason: Delivers a port's message while a dialog is open, in the middle of the script that opened it.
    excuses: [['[alert] Wait', message, closed]]
