engine: jsdom
failures:
  - case: checkpoints/between-message-listeners
    versions: '31'
    rule: microtask-checkpoint
    reason: Calls all the listeners of an event from one JavaScript stack, so no microtask runs between them.
    excuses: [[listener A, listener B, microtask A, microtask B]]
  - case: errors/callback-microtasks-before-report
    versions: '31'
    rule: error-reporting
    reason: Fires `error` from a `catch` around the callback, ahead of the microtasks that it queued.
  - case: frames/cancel-within-frame
    versions: '31'
    rule: animation-frames
    reason: Still runs a frame callback that an earlier one of the same frame has cancelled.
  - case: frames/microtasks-between-callbacks
    versions: '31'
    rule: animation-frames
    reason: Runs all the callbacks of a frame from one JavaScript stack, so no microtask runs between them.
  - case: frames/request-from-scroll-event
    versions: '31'
    rule: rendering-order
    reason: Fires no `scroll` event when a script scrolls.
  - case: frames/scroll-event-opens-frame
    versions: '31'
    rule: rendering-order
    reason: Fires no `scroll` event when a script scrolls.
  - case: frames/two-loops-stay-in-step
    versions: '31'
    rule: animation-frames
    reason: Runs all the callbacks of a frame from one JavaScript stack, so no microtask runs between them.
  - case: mutations/removed-subtree-until-delivery
    versions: '31'
    rule: mutation-observers
    reason: Stops observing a subtree as soon as it is removed, with no transient observer until the next delivery.
    excuses: [[childList, changed again]]
  - case: scripts/checkpoint-between-scripts
    versions: '31'
    rule: script-order
    reason: Runs the scripts of a page from one JavaScript stack, so no microtask runs between them.
  - case: scripts/current-script-outlasts-microtasks
    versions: '31'
    rule: script-order
    reason: Puts `currentScript` back as soon as the script returns, before its microtasks run.
  - case: scripts/parser-mutations-before-script
    versions: '31'
    rule: script-order
    reason: Runs the scripts of a page from one JavaScript stack, so no observer is called between them.
    excuses: [[next script, observer]]
  - case: timers/clamp-slows-chain
    versions: '31'
    rule: timer-nesting
    sometimes: true
    reason: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  - case: timers/clamp-slows-interval
    versions: '31'
    rule: timer-nesting
    sometimes: true
    reason: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  - case: timers/deep-chain-is-clamped
    versions: '31'
    rule: timer-nesting
    sometimes: true
    reason: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  - case: timers/microtask-inherits-nesting
    versions: '31'
    rule: timer-nesting
    sometimes: true
    reason: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  - case: timers/seventh-is-clamped
    versions: '31'
    rule: timer-nesting
    sometimes: true
    reason: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  - case: viewport/resize-before-frame-callbacks
    versions: '31.3'
    rule: window-changes
    reason: Runs no microtasks between a `resize` listener and the frame callbacks.
    excuses:
    - log:
      - resized
      - resize
      - frame callback
      - microtask
