title: Leaving a for await loop calls return at once and awaits its result
rules: [async-iteration]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  const iterator = {
    next: async () => ({ value: 0 }),
    return: async () => { console.log('return called'); return {}; },
  };
  (async () => {
    for await (const item of { [Symbol.asyncIterator]: () => iterator }) break;
    console.log('after loop');
  })();
expect:
  browser: [step 1, return called, step 2, after loop, step 3]
  node@18+: [step 1, return called, step 2, after loop, step 3]
