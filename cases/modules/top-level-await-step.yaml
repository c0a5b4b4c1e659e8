title: A top-level await costs one microtask like any other
rules: [module-evaluation, await]
module: true
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  await 0;
  console.log('first');
  await Promise.resolve();
  console.log('second');
expect: [step 1, first, step 2, second, step 3]
