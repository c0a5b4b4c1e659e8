title: Returning a value takes one microtask, return await two, and returning a promise three
rules: [await, promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  (async () => Promise.resolve())().then(() => console.log('return promise'));
  (async () => await Promise.resolve())().then(() => console.log('return await'));
  (async () => 0)().then(() => console.log('return value'));
expect:
  browser: [step 1, return value, step 2, return await, step 3, return promise, step 4]
  node@18+: [step 1, return value, step 2, return await, step 3, return promise, step 4]
