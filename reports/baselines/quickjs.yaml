# QuickJS is judged by the rules of the language alone.
engine: quickjs
causes:
  break-does-not-await:
    title: Leaving a `for await` loop calls the iterator's `return`, and does not await the result.
    notes: The code after the loop runs even if that promise never settles.
  delegated-return-awaits:
    title: When `return` passes through `yield*`, the inner iterator's final value is awaited once more than the standard says.
  lacks-from-async:
    title: It has no `Array.fromAsync`.
failures:
- case: generators/return-through-delegation
  versions: '2025.9'
  rule: async-generators
  cause: delegated-return-awaits
  excuses:
  - log: [step 1, step 2, inner cleanup, step 3, step 4, outer cleanup, step 5, returned]
- case: iteration/break-awaits-return
  versions: '2025.9'
  rule: async-iteration
  cause: break-does-not-await
  excuses:
  - log: [step 1, return called, after loop, step 2, step 3]
- case: iteration/break-from-plain-iterator
  versions: '2025.9'
  rule: async-iteration
  cause: break-does-not-await
  excuses:
  - log: [step 1, step 2, generator, array, step 3, step 4, step 5]
- case: iteration/from-async-generator
  versions: '2025.9'
  rule: async-iteration
  cause: lacks-from-async
  excuses:
  - log: []
    end: exit
    code: 1
- case: iteration/from-async-mapper
  versions: '2025.9'
  rule: async-iteration
  cause: lacks-from-async
  excuses:
  - log: []
    end: exit
    code: 1
