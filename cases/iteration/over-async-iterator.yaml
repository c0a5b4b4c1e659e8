title: A for await loop awaits an async iterator's result once, and not the value inside it
rules: [async-iteration]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  const results = [{ value: new Promise(() => {}) }, { done: true }];
  const source = { [Symbol.asyncIterator]: () => ({ next: () => results.shift() }) };
  (async () => {
    for await (const item of source) console.log(item instanceof Promise ? 'still a promise' : 'unwrapped');
    console.log('loop ends');
  })();
expect: [step 1, still a promise, step 2, loop ends, step 3]
