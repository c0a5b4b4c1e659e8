title: A value takes one microtask to pass each catch
rules: [promise-jobs]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.resolve().catch(() => {}).catch(() => {}).then(() => console.log('value'));
expect: [step 1, step 2, step 3, value, step 4]
