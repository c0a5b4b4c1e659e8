title: Promise.all of ready inputs costs one microtask, however many there are
rules: [promise-combinators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.all([Promise.resolve(), 'plain', Promise.resolve(), Promise.resolve()]).then(() => console.log('all'));
expect: [step 1, step 2, all, step 3]
