title: Returning a settled promise from finally costs nothing more, and a thenable one microtask
rules: [promise-finally, promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 6; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.resolve().finally(() => ({ then: (resolve) => resolve() })).then(() => console.log('thenable'));
  Promise.resolve().finally(() => Promise.resolve()).then(() => console.log('promise'));
expect: [step 1, step 2, step 3, step 4, promise, step 5, thenable, step 6]
