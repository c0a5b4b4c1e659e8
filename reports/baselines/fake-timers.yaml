engine: fake-timers
failures:
  - case: context/enter-with-ends-with-callback
    versions: '15.5'
    rule: async-context
    reason: Runs fake immediates in one async context, so a store entered by one reaches the next.
    excuses:
    - log:
      - first in A
      - second in A
  - case: context/exit-covers-queued-work
    versions: '15.5'
    rule: async-context
    reason: Runs fake timers and immediates without the `AsyncLocalStorage` store of the call that set them.
    excuses:
    - log:
      - inner immediate in none
      - outer immediate in none
  - case: context/immediates
    versions: '15.5'
    rule: async-context
    reason: Runs fake timers and immediates without the `AsyncLocalStorage` store of the call that set them.
    excuses:
    - log:
      - immediate in none
      - immediate in none
      - immediate in none
  - case: context/interval
    versions: '15.5'
    rule: async-context
    reason: Runs fake timers and immediates without the `AsyncLocalStorage` store of the call that set them.
    excuses:
    - log:
      - round 1 in none
      - round 2 in none
  - case: context/refresh-keeps-context
    versions: '15.5'
    rule: handle-context
    reason: Runs fake timers and immediates without the `AsyncLocalStorage` store of the call that set them.
    excuses:
    - log:
      - timer in none
  - case: context/snapshot
    versions: '15.5'
    rule: async-context
    reason: Runs fake timers and immediates without the `AsyncLocalStorage` store of the call that set them.
    excuses:
    - log:
      - immediate in none
      - tick in A
  - case: context/throw-leaves-context
    versions: '15.5'
    rule: async-context
    reason: Runs fake timers and immediates without the `AsyncLocalStorage` store of the call that set them.
    excuses:
    - log:
      - catch in none
      - immediate in none
  - case: context/timers
    versions: '15.5'
    rule: async-context
    reason: Runs fake timers and immediates without the `AsyncLocalStorage` store of the call that set them.
    excuses:
    - log:
      - timer in none
      - timer in none
      - timer in none
  - case: context/two-storages
    versions: '15.5'
    rule: async-context
    reason: Runs fake timers and immediates without the `AsyncLocalStorage` store of the call that set them.
    excuses:
    - log:
      - undefined undefined
      - undefined undefined
  - case: exit/ticks-do-not-restart
    versions: '15'
    rule: timer-handles
    reason: '`runAllAsync` runs unreferenced timers and immediates too, though nothing else is left.'
    excuses:
      - {log: [beforeExit, tick, microtask, unref timer], end: hung}
  - case: handles/clear-by-number-or-close
    versions: '15'
    rule: timer-handles
    reason: A fake timer has no `close` method.
    excuses: [{log: [], end: exit, code: 1}]
  - case: handles/refresh-keeps-unref
    versions: '15'
    rule: timer-handles
    reason: '`runAllAsync` runs unreferenced timers and immediates too, though nothing else is left.'
    excuses: [[timer, exit]]
  - case: handles/refresh-revives-fired
    versions: '15'
    rule: timer-handles
    reason: '`refresh` revives a timer that was cleared.'
    excuses: [[fired, cleared, fired]]
  - case: handles/unref-interval-from-inside
    versions: '15'
    rule: timer-handles
    reason: '`runAllAsync` runs unreferenced timers and immediates too, though nothing else is left.'
    excuses: any
  - case: handles/unref-runs-while-alive
    versions: '15'
    rule: timer-handles
    reason: '`runAllAsync` runs unreferenced timers and immediates too, though nothing else is left.'
    excuses:
      - log: [early unref, referenced, late unref]
  - case: immediates/unref-at-the-end
    versions: '15'
    rule: timer-handles
    reason: '`runAllAsync` runs unreferenced timers and immediates too, though nothing else is left.'
    excuses: [[outer, unref immediate ran, exit]]
  - case: intervals/timer-from-callback-goes-first
    versions: '15'
    rule: interval-restart
    reason: Sets an interval again before its callback, so it runs ahead of a timer of the same delay set there.
    excuses: [[round 1, round 2, timer]]
  - case: phases/unref-immediate-after-last-timer
    versions: '15'
    rule: timer-handles
    reason: '`runAllAsync` runs unreferenced timers and immediates too, though nothing else is left.'
    excuses: [[timer, unref immediate, exit]]
  - case: runaways/interval-never-cleared
    versions: '15'
    rule: interval-restart
    reason: '`runAllAsync` gives up with an error after 1,000 timers.'
    excuses: [{log: [timer], end: exit, code: 1}]
  - case: sleeping/abort-takes-six-steps
    versions: '15'
    rule: promise-timers
    reason: The fake promise timer rejects straight from its abort listener, five microtasks early.
    excuses: [[step 1, AbortError, step 2, step 3, step 4, step 5, step 6, step 7]]
  - case: sleeping/interval-keeps-missed-rounds
    versions: '15'
    rule: promise-timers
    reason: The fake `setInterval` of `timers/promises` is only iterable, and has no `next` method.
    excuses: [{log: [], end: exit, code: 1}]
  - case: sleeping/interval-starts-on-first-pull
    versions: '15'
    rule: promise-timers
    reason: The fake `setInterval` of `timers/promises` is only iterable, and has no `next` method.
    excuses: [{log: [], end: exit, code: 1}]
  - case: sleeping/scheduler-yield
    versions: '15'
    rule: promise-timers
    reason: '`scheduler.yield` is not faked, so it runs ahead of every fake immediate.'
    excuses: [[yield, immediate before, immediate after, next turn]]
  - case: sleeping/string-delay
    versions: '15'
    rule: promise-timers
    reason: The fake promise timer accepts a string as its delay.
    excuses: [[fulfilled]]
  - case: sleeping/unreferenced
    versions: '15'
    rule: timer-handles
    reason: '`runAllAsync` runs unreferenced timers and immediates too, though nothing else is left.'
    excuses: [[immediate, timeout, exit]]
  - case: timers/bad-delay-warns-once
    versions: '15'
    rule: timer-delay
    reason: Emits no warning for a delay that is out of range.
    excuses: [[immediate]]
  - case: timers/out-of-range-means-one
    versions: '15'
    rule: timer-delay
    reason: A delay that is zero, negative or not a finite number is 0 ms, where Node makes it 1.
    excuses: [[infinite, negative, nan, missing, huge, one]]
  - case: timers/overflow-warns-in-a-tick
    versions: '15'
    rule: timer-delay
    reason: Emits no warning for a delay that is out of range.
    excuses: [[script ends, microtask]]
  - case: timers/zero-means-one
    versions: '15'
    rule: timer-delay
    reason: A delay that is zero, negative or not a finite number is 0 ms, where Node makes it 1.
    excuses: [[delay 0, delay 1]]
