title: Promise.all settles one microtask after its slowest input, with values in input order
rules: [promise-combinators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 5; n++) ruler = ruler.then(() => console.log('step ' + n));
  const slow = Promise.resolve().then(() => {}).then(() => 'slow');
  Promise.all([slow, 'quick']).then((values) => console.log(values.join(' ')));
expect: [step 1, step 2, step 3, step 4, slow quick, step 5]
