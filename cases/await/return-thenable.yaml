title: Returning a thenable from an async function is one microtask quicker than returning a promise
rules: [await, promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  (async () => ({ then: (resolve) => resolve() }))().then(() => console.log('thenable'));
expect: [step 1, step 2, thenable, step 3]
