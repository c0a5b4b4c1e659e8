# The `Promise` of core-js, forced over that of Node. Async functions stay native.
engine: core-js
causes:
  await-adopts-polyfill:
    title: To a native `await`, a promise of the polyfill is only a thenable, so awaiting it takes more microtasks.
    notes: No polyfill can avoid this. It goes away only if async functions are compiled down too.
  native-promises-are-wrapped:
    title: Patches native promises, such as those of async functions, so that their reactions go through a promise of the polyfill and come late.
    notes: Each of these cases passes if the native `Promise.prototype` is put back as it was.
  returned-promise-is-followed-at-once:
    title: Calls `then` at once on a promise that a handler returns, not in a job of its own, so the result is one microtask early.
failures:
- case: await/ignores-patched-then
  versions: '3.52'
  rule: await
  cause: await-adopts-polyfill
  excuses:
  - log: [step 1, patched then, step 2]
- case: await/interleaves-with-then
  versions: '3.52'
  rule: await
  cause: await-adopts-polyfill
  excuses:
  - log: [then 1, then 2, await 1, then 3, await 2]
- case: await/nested-calls
  versions: '3.52'
  rule: await
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, inner, step 2, step 3, step 4, middle, outer]
- case: await/promise-or-value
  versions: '3.52'
  rule: await
  cause: await-adopts-polyfill
  excuses:
  - log: [awaited value, awaited promise]
- case: await/rejection
  versions: '3.52'
  rule: await
  cause: await-adopts-polyfill
  excuses:
  - log: [step 1, step 2, caught]
- case: await/rethrow-waits-for-finally
  versions: '3.52'
  rule: await
  cause: native-promises-are-wrapped
  excuses:
  - log: [cleaned up, step 1, step 2, rejected with second]
- case: await/return-thenable
  versions: '3.52'
  rule: await
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, step 2, step 3, thenable]
- case: await/return-vs-return-await
  versions: '3.52'
  rule: await
  cause: await-adopts-polyfill
  excuses:
  - log: [step 1, step 2, return value, step 3, step 4, return promise, return await]
- case: await/shares-reaction-list
  versions: '3.52'
  rule: await
  cause: await-adopts-polyfill
  excuses:
  - log: [then before, then after, await]
- case: await/throw-rejects-at-once
  versions: '3.52'
  rule: await
  cause: native-promises-are-wrapped
  excuses:
  - log: [caller goes on, step 1, step 2, body, parameter]
- case: generators/close-before-start
  versions: '3.52'
  rule: async-generators
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, step 2, thrown, step 3, returned]
- case: generators/delegation
  versions: '3.52'
  rule: async-generators
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, step 2, step 3, step 4, step 5, delegated value, step 6]
- case: generators/delegation-to-array
  versions: '3.52'
  rule: async-iteration
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, step 2, step 3, plain, step 4, step 5, delegated]
- case: generators/first-next
  versions: '3.52'
  rule: async-generators
  cause: native-promises-are-wrapped
  excuses:
  - log: [created, body starts, next returned, step 1, step 2, step 3, yielded]
- case: generators/queued-requests
  versions: '3.52'
  rule: async-generators
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, past a, step 2, past b, step 3, a, step 4, b, done]
- case: generators/return-at-yield
  versions: '3.52'
  rule: async-generators
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, cleanup, step 2, step 3, returned]
- case: generators/return-closes-inner-loop
  versions: '3.52'
  rule: async-generators
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, source closed, step 2, step 3, step 4, returned]
- case: generators/return-statement
  versions: '3.52'
  rule: async-generators
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, step 2, bare return, step 3, return undefined]
- case: generators/return-through-delegation
  versions: '3.52'
  rule: async-generators
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, step 2, inner cleanup, step 3, step 4, step 5, outer cleanup, returned]
- case: generators/throw-at-yield
  versions: '3.52'
  rule: async-generators
  cause: native-promises-are-wrapped
  excuses:
  - log: [caught, step 1, step 2, finished]
- case: generators/yield-awaits
  versions: '3.52'
  rule: async-generators
  cause: await-adopts-polyfill
  excuses:
  - log: [step 1, step 2, step 3, caught, step 4, fallback]
- case: iteration/break-awaits-return
  versions: '3.52'
  rule: async-iteration
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, step 2, step 3, return called, after loop]
- case: iteration/break-from-plain-iterator
  versions: '3.52'
  rule: async-iteration
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, step 2, step 3, step 4, step 5, generator, array]
- case: iteration/from-async-generator
  versions: '3.52'
  rule: async-iteration
  cause: native-promises-are-wrapped
  excuses:
  - log: [pull a, step 1, step 2, step 3, step 4, pull b, step 5, step 6, step 7, ab]
- case: iteration/from-async-mapper
  versions: '3.52'
  rule: async-iteration
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, map a, step 2, step 3, map b, step 4, step 5, step 6, collected]
- case: iteration/over-array
  versions: '3.52'
  rule: async-iteration
  cause: await-adopts-polyfill
  excuses:
  - log: [step 1, step 2, step 3, step 4, plain, step 5, step 6, step 7, promise, loop ends]
- case: iteration/over-generator
  versions: '3.52'
  rule: async-generators
  cause: native-promises-are-wrapped
  excuses:
  - log: [step 1, step 2, step 3, step 4, a, step 5, step 6, b, loop ends]
- case: iteration/rejected-item
  versions: '3.52'
  rule: async-iteration
  cause: await-adopts-polyfill
  excuses:
  - log: [step 1, step 2, step 3, caught]
- case: modules/top-level-await-step
  versions: '3.52'
  rule: await
  cause: await-adopts-polyfill
  excuses:
  - log: [step 1, first, step 2, step 3, second]
- case: promises/handler-returns-promise
  versions: '3.52'
  rule: promise-resolution
  cause: returned-promise-is-followed-at-once
  excuses:
  - log: [step 1, step 2, value, step 3, promise, step 4, step 5]
- case: promises/throw-vs-returned-rejection
  versions: '3.52'
  rule: promise-resolution
  cause: returned-promise-is-followed-at-once
  excuses:
  - log: [step 1, step 2, thrown, step 3, returned, step 4, step 5]
