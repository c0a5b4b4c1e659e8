title: Without a function, finally costs one microtask like an empty then
rules: [promise-finally]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.resolve().finally().then(() => console.log('passed'));
expect: [step 1, step 2, passed, step 3]
