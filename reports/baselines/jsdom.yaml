engine: jsdom
causes:
  no-checkpoints:
    title: Calls listeners, frame callbacks and scripts from its own JavaScript, so no microtask can run until it has called them all.
    notes: Timers are not affected, as each is a timer of Node.
  no-nesting-clamp:
    title: Hands delays to Node's timers, and never clamps a nested one to 4 ms.
  no-scroll-event:
    title: Fires no `scroll` event when a script scrolls.
  no-transient-observers:
    title: Stops observing a subtree as soon as it is removed, not at the next delivery.
failures:
- case: checkpoints/between-message-listeners
  versions: '31'
  rule: microtask-checkpoint
  cause: no-checkpoints
  reason: Calls all the listeners of an event from one JavaScript stack, so no microtask runs between them.
  excuses: [[listener A, listener B, microtask A, microtask B]]
- case: errors/callback-microtasks-before-report
  versions: '31'
  rule: error-reporting
  cause: no-checkpoints
  reason: Fires `error` from a `catch` around the callback, ahead of the microtasks that it queued.
- case: frames/cancel-within-frame
  versions: '31'
  rule: animation-frames
  cause: no-checkpoints
  reason: Runs no microtask between two frame callbacks, so one that cancels the second comes too late.
- case: frames/microtasks-between-callbacks
  versions: '31'
  rule: animation-frames
  cause: no-checkpoints
  reason: Runs all the callbacks of a frame from one JavaScript stack, so no microtask runs between them.
- case: frames/request-from-scroll-event
  versions: '31'
  rule: rendering-order
  cause: no-scroll-event
- case: frames/scroll-event-opens-frame
  versions: '31'
  rule: rendering-order
  cause: no-scroll-event
- case: frames/two-loops-stay-in-step
  versions: '31'
  rule: animation-frames
  cause: no-checkpoints
  reason: Runs all the callbacks of a frame from one JavaScript stack, so no microtask runs between them.
- case: mutations/removed-subtree-until-delivery
  versions: '31'
  rule: mutation-observers
  cause: no-transient-observers
  excuses: [[childList, changed again]]
- case: scripts/checkpoint-between-scripts
  versions: '31'
  rule: script-order
  cause: no-checkpoints
  reason: Runs the scripts of a page from one JavaScript stack, so no microtask runs between them.
- case: scripts/current-script-outlasts-microtasks
  versions: '31'
  rule: script-order
  cause: no-checkpoints
  reason: Puts `currentScript` back as soon as the script returns, before its microtasks run.
- case: scripts/parser-mutations-before-script
  versions: '31'
  rule: script-order
  cause: no-checkpoints
  reason: Runs the scripts of a page from one JavaScript stack, so no observer is called between them.
  excuses: [[next script, observer]]
- case: timers/clamp-slows-chain
  versions: '31'
  rule: timer-nesting
  sometimes: true
  cause: no-nesting-clamp
- case: timers/clamp-slows-interval
  versions: '31'
  rule: timer-nesting
  sometimes: true
  cause: no-nesting-clamp
- case: timers/deep-chain-is-clamped
  versions: '31'
  rule: timer-nesting
  sometimes: true
  cause: no-nesting-clamp
- case: timers/seventh-is-clamped
  versions: '31'
  rule: timer-nesting
  sometimes: true
  cause: no-nesting-clamp
- case: viewport/resize-before-frame-callbacks
  versions: '31.3'
  rule: window-changes
  cause: no-checkpoints
  reason: Runs no microtasks between a `resize` listener and the frame callbacks.
  excuses: [[resized, resize, frame callback, microtask]]
