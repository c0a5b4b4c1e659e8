title: A value passed up by yield* is not awaited a second time
rules: [async-generators]
notes: >-
  Node 18 and older await it again, as the standard once required. Discussed in
  https://github.com/tc39/ecma262/pull/2819
source: |
  async function* leaf() { yield 'x'; }
  async function* relay() { yield* leaf(); }
  relay().next().then(() => console.log('delegated value'));
  let clock = Promise.resolve();
  for (let n = 1; n <= 6; n++) clock = clock.then(() => console.log('step ' + n));
expect:
  browser: [step 1, step 2, delegated value, step 3, step 4, step 5, step 6]
  node: [step 1, step 2, delegated value, step 3, step 4, step 5, step 6]
  node@18: [step 1, step 2, step 3, delegated value, step 4, step 5, step 6]
  node@10: [step 1, step 2, step 3, step 4, delegated value, step 5, step 6]
web_standard: [step 1, step 2, delegated value, step 3, step 4, step 5, step 6]
