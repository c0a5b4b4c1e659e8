# The forms that every host has. form.rs explains the keys and the holes.
common:
  - { sort: delay, code: "0", weight: 30 }
  - { sort: delay, code: "1", weight: 30 }
  - { sort: delay, code: "2", weight: 12 }
  - { sort: delay, code: "5", weight: 12 }
  - { sort: delay, code: "10", weight: 8 }
  - { sort: delay, code: "20", weight: 5 }
  - { sort: promise, code: "Promise.resolve()", weight: 25 }
  - { sort: rejected, code: "Promise.reject(new Error('no'))", weight: 25 }
  - { sort: value, code: "null" }
  - { sort: value, code: "`promise`", weight: 25 }
  - { sort: iterable, code: "[1]" }
  - { sort: iterable, code: "[1, `promise`.then(() => 2)]" }
  - { sort: iterable, code: "(async function* () { yield 1; })()" }
  - { sort: listener, code: "() => console.log(`label`)", weight: 0 }
  - { sort: listener, code: "() => console.log(`label`, ++calls#)", declares: "let calls# = 0;", weight: 15 }
  - sort: listener
    declares: let calls# = 0;
    weight: 15
    code: |
      () => {
        console.log(`label`, ++calls#);
        if (calls# === 1) {
          `more`
        }
      }
  - sort: listener
    declares: let calls# = 0;
    weight: 3
    code: |
      () => {
        console.log(`label`, ++calls#);
        if (calls# === 2) {
          `more`
        }
      }

apis:
  - name: promises
    subset: ecmascript
    about: then, catch, and promises that are settled later
    chance: 70
    forms:
      - { code: "Promise.resolve().then(`fn then`);", plain: true, weight: 15 }
      - { code: "`promise`.then(`fn then`);", weight: 25 }
      - { code: "`rejected`.catch(`fn catch`);", weight: 5 }
      - plain: true
        code: |
          Promise.resolve()
            .then(`fn then`)
            .then(`fn then`);
      - plain: true
        weight: 5
        code: |
          Promise.resolve()
            .then(`fn then`)
            .then(`fn then`)
            .then(`fn then`)
            .then(`fn then`);
      - binds: promise
        weight: 4
        next: [react]
        later: [settle, maybe react]
        code: |
          let resolve#;
          const promise# = new Promise((resolve) => (resolve# = resolve));
      - { tag: react, uses: promise, code: "promise#.then(`fn then`);" }
      - { tag: settle, uses: promise, code: "resolve#();" }
      - { sort: promise, code: "`promise`.then(`fn then`)" }
      - { sort: promise, code: "`rejected`.catch(`fn catch`)", weight: 4 }
      - { sort: promise, uses: promise, code: "promise#" }
      - { sort: rejected, code: "`rejected`.then(() => {})", weight: 5 }
      - sort: rejected
        code: |
          `promise`.then(() => {
            `do then`
            throw new Error('no');
          })

  - name: microtasks
    subset: wintertc
    about: queueMicrotask
    since: 18
    chance: 45
    forms:
      - { code: "queueMicrotask(`fn microtask`);", plain: true }

  - name: await
    subset: ecmascript
    about: async functions, await, return against return await
    rules: [await]
    chance: 30
    words: [await]
    forms:
      - code: |
          (async () => {
            await `value`;
            `async resumed`
          })();
      - within: async
        weight: 20
        code: |
          await `value`;
          `async resumed`
      - within: async
        weight: 5
        code: |
          try {
            await `rejected`;
          } catch (error) {
            `async caught`
          }
      - { sort: promise, code: "(async () => `value`)()" }
      - { sort: promise, code: "(async () => await `value`)()" }
      - { sort: rejected, code: "(async () => `rejected`)()" }
      - { sort: rejected, code: "(async () => await `rejected`)()" }

  - name: thenables
    subset: ecmascript
    about: resolving with a promise or a thenable
    rules: [promise-resolution]
    forms:
      - { code: "new Promise((resolve) => resolve(`promise`)).then(`fn then`);" }
      - { code: "Promise.resolve(`thenable`).then(`fn then`);" }
      - { tag: settle, uses: promise, code: "resolve#(Promise.resolve());" }
      - { sort: thenable, code: "{ then: (resolve) => resolve() }" }
      - { sort: thenable, code: "{ then: (resolve) => resolve(`promise`) }", weight: 5 }
      - sort: thenable
        code: |
          {
            then(resolve) {
              `do thenable`
              resolve();
            },
          }
      - { sort: promise, code: "`promise`.then(() => `promise`)" }
      - { sort: promise, code: "Promise.resolve(`thenable`)" }
      - { sort: rejected, code: "`promise`.then(() => `rejected`)" }

  - name: finally
    subset: ecmascript
    about: Promise.prototype.finally
    rules: [promise-finally]
    words: [finally]
    forms:
      - { code: "`promise`.finally(`fn finally`).then(`fn then`);" }
      - { code: "`rejected`.finally(`fn finally`).catch(`fn catch`);", weight: 5 }
      - { sort: promise, code: "`promise`.finally(`fn finally`)" }
      - { sort: promise, code: "`promise`.finally(() => `promise`)" }

  - name: combinators
    subset: ecmascript
    about: Promise.all, allSettled, any and race
    rules: [promise-combinators]
    words: [all, allSettled, any, race]
    forms:
      - { code: "Promise.all([`value`, `promise`]).then(`fn all`);" }
      - { code: "Promise.race([`promise`, `promise`]).then(`fn race`);" }
      - { code: "Promise.all([`promise`, `rejected`]).catch(`fn all`);", weight: 5 }
      - { code: "Promise.allSettled([`rejected`, `value`]).then(`fn allSettled`);", since: 18 }
      - { code: "Promise.any([`rejected`, `promise`]).then(`fn any`);", since: 18 }
      - { code: "Promise.any([`rejected`, `rejected`]).catch(`fn any`);", since: 18, weight: 5 }
      - { sort: promise, code: "Promise.all([])", weight: 3 }
      - { sort: promise, code: "Promise.all([`promise`])", weight: 5 }
      - { sort: promise, code: "Promise.race([`promise`])", weight: 5 }

  - name: async-generators
    subset: ecmascript
    about: async function*, with next, return, throw and yield*
    rules: [async-generators]
    since: 18
    words: [yield]
    forms:
      - binds: generator
        next: [resume]
        later: [resume]
        inside: [maybe resume]
        code: |
          const generator# = (async function* () {
            yield `value`;
            `async generator`
          })();
      - binds: generator
        next: [resume]
        later: [resume]
        inside: [maybe resume]
        weight: 5
        code: |
          const generator# = (async function* () {
            `async generator`
            return `value`;
          })();
      - binds: generator
        next: [resume]
        later: [resume, maybe resume]
        weight: 5
        code: |
          const generator# = (async function* () {
            try {
              yield `value`;
            } finally {
              `async cleanup`
            }
          })();
      - { tag: resume, uses: generator, code: "generator#.next().then(`fn next`);", weight: 30 }
      - { tag: resume, uses: generator, code: "generator#.return(`value`).then(`fn return`);" }
      - { tag: resume, uses: generator, code: "generator#.throw(new Error('no')).catch(`fn throw`);", weight: 4 }
      - binds: delegator
        weight: 4
        next: [delegate]
        later: [delegate, maybe delegate]
        code: |
          const generator# = (async function* () {
            yield* `iterable`;
            `async generator`
          })();
      - { tag: delegate, uses: delegator, code: "generator#.next().then(`fn next`);" }

  - name: for-await
    subset: ecmascript
    about: for await, over plain and async iterators
    rules: [async-iteration]
    since: 18
    chance: 8
    forms:
      - code: |
          (async () => {
            for await (const item of `iterable`) console.log(`label item`, item);
            `async finished`
          })();
      - weight: 5
        code: |
          (async () => {
            for await (const item of `iterable`) break;
            `async finished`
          })();

  - name: timers
    subset: wintertc
    about: setTimeout and clearTimeout
    chance: 60
    words: [clearTimeout]
    forms:
      - { code: "setTimeout(`fn timeout`, `delay`);", plain: true, weight: 40 }
      - { binds: timer, code: "const timer# = setTimeout(`fn timeout`, `delay`);", later: [timer], weight: 5 }
      - binds: timer
        inside: [timer]
        weight: 2
        code: |
          setTimeout(`fn timeout`, 1);
          const timer# = setTimeout(`fn timeout`, 1);
      - { tag: timer, uses: timer, code: "clearTimeout(timer#);" }
      - { sort: promise, code: "new Promise((resolve) => setTimeout(resolve, `delay`))", weight: 4 }

  - name: odd-delays
    subset: wintertc
    about: delays that are negative, fractional, too large or not numbers
    chance: 6
    words: [NaN, Infinity]
    forms:
      - { code: "setTimeout(`fn timeout`, `odd-delay`);" }
      - { sort: odd-delay, code: "-5" }
      - { sort: odd-delay, code: "NaN" }
      - { sort: odd-delay, code: "Infinity" }
      - { sort: odd-delay, code: "undefined" }
      - { sort: odd-delay, code: "1.9" }
      - { sort: odd-delay, code: "'10'" }
      - { sort: odd-delay, code: "2 ** 31" }
      - { sort: odd-delay, code: "2 ** 32 + 10" }

  - name: intervals
    subset: wintertc
    about: setInterval and clearInterval
    words: [setInterval]
    forms:
      - code: |
          const interval# = setInterval(() => {
            clearInterval(interval#);
            `do interval`
          }, `delay`);
        weight: 3
      - declares: let runs# = 0;
        code: |
          const interval# = setInterval(() => {
            console.log(`label interval`, ++runs#);
            if (runs# === 2) clearInterval(interval#);
          }, `delay`);
      - declares: let runs# = 0;
        weight: 20
        code: |
          const interval# = setInterval(() => {
            console.log(`label interval`, ++runs#);
            if (runs# === 2) return clearInterval(interval#);
            `more interval`
          }, `delay`);

  - name: busy-waits
    subset: wintertc
    about: loops that make time pass
    words: [now]
    forms:
      - { code: "for (const end = Date.now() + 3; Date.now() < end; );", weight: 6 }
      - { code: "for (const end = Date.now() + 12; Date.now() < end; );", weight: 6 }

  - name: abort
    subset: wintertc
    about: AbortController, AbortSignal.timeout and AbortSignal.any
    since: 18
    words: [abort, AbortSignal]
    forms:
      - binds: controller
        code: const controller# = new AbortController();
        next: [signal, maybe signal]
        later: [abort]
      - { tag: signal, uses: controller, code: "controller#.signal.addEventListener('abort', `fn abort`);" }
      - { tag: signal, uses: controller, since: 20, code: "AbortSignal.any([controller#.signal]).onabort = `fn dependant`;" }
      - { tag: abort, uses: controller, code: "controller#.abort();" }
      - { code: "AbortSignal.timeout(`delay`).addEventListener('abort', `fn timed out`);", weight: 5 }

  - name: modules
    about: an ES module as the entry point, static imports, top-level await, import()
    since: 18
    chance: 20
    module: true
    words: [import]
    forms:
      - { code: "import './`module imported`';", within: imports, weight: 15 }
      - { code: "import('./`module imported`').then(`fn loaded`);", weight: 4 }
