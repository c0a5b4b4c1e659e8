engine: fake-timers
causes:
  aborted-sleep-is-early:
    title: The fake promise timer rejects straight from its abort listener, five microtasks early.
  interval-is-set-early:
    title: Sets an interval again before its callback, so it runs ahead of a timer of the same delay set there.
  loop-limit:
    title: '`runAllAsync` gives up with an error after 1,000 timers.'
  marks-are-not-observed:
    title: The fake `performance.mark` records nothing, so a `PerformanceObserver` is never called.
  mixed-delay-conversion:
    title: Makes a negative or non-finite delay 0, as HTML does, but one that is too large 1, as Node does.
  no-close-method:
    title: A fake timer has no `close` method.
  no-delay-warnings:
    title: Emits no warning for a delay that is out of range.
  promise-interval-lacks-next:
    title: The fake `setInterval` of `timers/promises` is only iterable, and has no `next` method.
  refresh-revives-cleared:
    title: '`refresh` revives a timer that was cleared.'
  sleep-takes-a-string:
    title: The fake promise timer accepts a string as its delay.
  timers-lose-store:
    title: Runs fake timers and immediates in the `AsyncLocalStorage` context of whoever winds the clock, not of the call that set them.
  unreferenced-timers-run:
    title: '`runAllAsync` runs unreferenced timers and immediates too, though nothing else is left.'
  yield-is-not-faked:
    title: '`scheduler.yield` is not faked, so it runs ahead of every fake immediate.'
failures:
- case: context/enter-with-ends-with-callback
  versions: '15.5'
  rule: async-context
  cause: timers-lose-store
  reason: Runs fake immediates in one async context, so a store entered by one reaches the next.
  excuses: [[first in A, second in A]]
- case: context/exit-covers-queued-work
  versions: '15.5'
  rule: async-context
  cause: timers-lose-store
  excuses: [[inner immediate in none, outer immediate in none]]
- case: context/immediates
  versions: '15.5'
  rule: async-context
  cause: timers-lose-store
  excuses: [[immediate in none, immediate in none, immediate in none]]
- case: context/interval
  versions: '15.5'
  rule: async-context
  cause: timers-lose-store
  excuses: [[round 1 in none, round 2 in none]]
- case: context/refresh-keeps-context
  versions: '15.5'
  rule: handle-context
  cause: timers-lose-store
  excuses: [[timer in none]]
- case: context/snapshot
  versions: '15.5'
  rule: async-context
  cause: timers-lose-store
  excuses: [[immediate in none, tick in A]]
- case: context/throw-leaves-context
  versions: '15.5'
  rule: async-context
  cause: timers-lose-store
  excuses: [[catch in none, immediate in none]]
- case: context/timers
  versions: '15.5'
  rule: async-context
  cause: timers-lose-store
  excuses: [[timer in none, timer in none, timer in none]]
- case: context/two-storages
  versions: '15.5'
  rule: async-context
  cause: timers-lose-store
  excuses: [[undefined undefined, undefined undefined]]
- case: exit/ticks-do-not-restart
  versions: '15'
  rule: timer-handles
  cause: unreferenced-timers-run
  excuses: [{log: [beforeExit, tick, microtask, unref timer], end: hung}]
- case: handles/clear-by-number-or-close
  versions: '15'
  rule: timer-handles
  cause: no-close-method
  excuses: [{log: [], end: exit, code: 1}]
- case: handles/refresh-keeps-unref
  versions: '15'
  rule: timer-handles
  cause: unreferenced-timers-run
  excuses: [[timer, exit]]
- case: handles/refresh-revives-fired
  versions: '15'
  rule: timer-handles
  cause: refresh-revives-cleared
  excuses: [[fired, cleared, fired]]
- case: handles/unref-interval-from-inside
  versions: '15'
  rule: timer-handles
  cause: unreferenced-timers-run
  excuses: any
- case: handles/unref-runs-while-alive
  versions: '15'
  rule: timer-handles
  cause: unreferenced-timers-run
  excuses: [[early unref, referenced, late unref]]
- case: immediates/unref-at-the-end
  versions: '15'
  rule: timer-handles
  cause: unreferenced-timers-run
  excuses: [[outer, unref immediate ran, exit]]
- case: intervals/timer-from-callback-goes-first
  versions: '15'
  rule: interval-restart
  cause: interval-is-set-early
  excuses: [[round 1, round 2, timer]]
- case: phases/unref-immediate-after-last-timer
  versions: '15'
  rule: timer-handles
  cause: unreferenced-timers-run
  excuses: [[timer, unref immediate, exit]]
- case: runaways/interval-never-cleared
  versions: '15'
  rule: interval-restart
  cause: loop-limit
  excuses: [{log: [timer], end: exit, code: 1}]
- case: sleeping/abort-takes-six-steps
  versions: '15'
  rule: promise-timers
  cause: aborted-sleep-is-early
  excuses: [[step 1, AbortError, step 2, step 3, step 4, step 5, step 6, step 7]]
- case: sleeping/interval-keeps-missed-rounds
  versions: '15'
  rule: promise-timers
  cause: promise-interval-lacks-next
  excuses: [{log: [], end: exit, code: 1}]
- case: sleeping/interval-starts-on-first-pull
  versions: '15'
  rule: promise-timers
  cause: promise-interval-lacks-next
  excuses: [{log: [], end: exit, code: 1}]
- case: sleeping/scheduler-yield
  versions: '15'
  rule: promise-timers
  cause: yield-is-not-faked
  excuses: [[yield, immediate before, immediate after, next turn]]
- case: sleeping/string-delay
  versions: '15'
  rule: promise-timers
  cause: sleep-takes-a-string
  excuses: [[fulfilled]]
- case: sleeping/unreferenced
  versions: '15'
  rule: timer-handles
  cause: unreferenced-timers-run
  excuses: [[immediate, timeout, exit]]
- case: ticks/performance-observer-waits
  versions: '15.5'
  rule: promise-jobs
  cause: marks-are-not-observed
  excuses: [[microtask]]
- case: timers/bad-delay-warns-once
  versions: '15'
  rule: timer-delay
  cause: no-delay-warnings
  excuses: [[immediate]]
- case: timers/out-of-range-means-one
  versions: '15'
  rule: timer-delay
  cause: mixed-delay-conversion
  excuses: [[infinite, negative, nan, missing, huge, one]]
- case: timers/overflow-warns-in-a-tick
  versions: '15'
  rule: timer-delay
  cause: no-delay-warnings
  excuses: [[script ends, microtask]]
