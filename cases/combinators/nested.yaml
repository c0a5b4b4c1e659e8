title: Each layer of combinators adds one microtask
rules: [promise-combinators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 5; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.all([Promise.race([Promise.all([0])])]).then(() => console.log('outermost'));
expect: [step 1, step 2, step 3, step 4, outermost, step 5]
