title: A thenable input makes a combinator one microtask slower
rules: [promise-combinators, promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.all([{ then(resolve) { console.log('then called'); resolve(); } }]).then(() => console.log('all'));
expect: [step 1, then called, step 2, step 3, all, step 4]
