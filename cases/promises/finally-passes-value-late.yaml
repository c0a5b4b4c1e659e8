title: A finally callback runs like a then handler, but the value passes on two microtasks later
rules: [promise-finally]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 5; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.resolve('value').finally(() => console.log('finally')).then((value) => console.log(value));
expect: [step 1, finally, step 2, step 3, step 4, value, step 5]
