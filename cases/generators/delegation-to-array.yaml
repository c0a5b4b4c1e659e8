title: Delegating to an array with yield* takes one microtask more than a plain yield
rules: [async-generators, async-iteration]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 5; n++) ruler = ruler.then(() => console.log('step ' + n));
  (async function* () { yield* ['x']; })().next().then(() => console.log('delegated'));
  (async function* () { yield 'x'; })().next().then(() => console.log('plain'));
expect:
  browser: [step 1, step 2, plain, step 3, delegated, step 4, step 5]
  node@18+: [step 1, step 2, plain, step 3, delegated, step 4, step 5]
  node@18: [step 1, step 2, plain, step 3, step 4, delegated, step 5]
web_standard: [step 1, step 2, plain, step 3, delegated, step 4, step 5]
