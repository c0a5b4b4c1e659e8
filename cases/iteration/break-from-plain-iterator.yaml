title: Leaving a for await loop takes one microtask over an array, and two over a plain generator
rules: [async-iteration]
notes: >-
  An array's iterator has no `return`, so there is no value to unwrap.
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 5; n++) ruler = ruler.then(() => console.log('step ' + n));
  async function first(label, items) {
    for await (const item of items) break;
    console.log(label);
  }
  first('generator', (function* () { yield 0; })());
  first('array', [0]);
expect:
  browser: [step 1, step 2, step 3, array, step 4, generator, step 5]
  node@18+: [step 1, step 2, step 3, array, step 4, generator, step 5]
