title: A promise resolved with itself is rejected at once
rules: [promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  let resolveIt;
  const promise = new Promise((resolve) => { resolveIt = resolve; });
  promise.catch((error) => console.log(error.name));
  resolveIt(promise);
expect: [step 1, TypeError, step 2]
