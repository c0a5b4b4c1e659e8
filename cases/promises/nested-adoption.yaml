title: Nested adoptions are set up side by side, so each further layer costs one microtask
rules: [promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 6; n++) ruler = ruler.then(() => console.log('step ' + n));
  const wrap = (promise) => new Promise((resolve) => resolve(promise));
  wrap(wrap(wrap(Promise.resolve()))).then(() => console.log('three layers'));
expect: [step 1, step 2, step 3, step 4, step 5, three layers, step 6]
