title: A then getter that throws rejects one microtask sooner than a then method that throws
rules: [promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.resolve({ then() { throw new Error(); } }).catch(() => console.log('method'));
  Promise.resolve({ get then() { throw new Error(); } }).catch(() => console.log('getter'));
expect: [step 1, getter, step 2, method, step 3]
