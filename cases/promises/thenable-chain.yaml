title: Each thenable that resolves with another costs one microtask
rules: [promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 5; n++) ruler = ruler.then(() => console.log('step ' + n));
  const thenable = (value) => ({ then: (resolve) => resolve(value) });
  Promise.resolve(thenable(thenable(thenable('core')))).then((value) => console.log(value));
expect: [step 1, step 2, step 3, step 4, core, step 5]
