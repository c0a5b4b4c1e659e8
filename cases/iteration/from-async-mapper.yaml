title: Array.fromAsync awaits each item of an array-like, then each mapped value, one at a time
rules: [async-iteration, await]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 6; n++) ruler = ruler.then(() => console.log('step ' + n));
  Array.fromAsync({ length: 2, 0: 'a', 1: 'b' }, (item) => console.log('map ' + item))
    .then(() => console.log('collected'));
expect:
  browser: [step 1, map a, step 2, step 3, map b, step 4, step 5, collected, step 6]
  node@22+: [step 1, map a, step 2, step 3, map b, step 4, step 5, collected, step 6]
