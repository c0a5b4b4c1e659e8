title: Among pending inputs Promise.race takes the first to settle, a rejection included
rules: [promise-combinators]
source: |
  let fulfil, fail;
  Promise.race([
    new Promise((resolve) => { fulfil = resolve; }),
    new Promise((resolve, reject) => { fail = reject; }),
  ]).then(() => console.log('fulfilled'), () => console.log('rejected'));
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  fail();
  fulfil();
expect: [step 1, step 2, rejected, step 3]
