title: Returning a fulfilled promise from a handler costs two more microtasks than a value
rules: [promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 5; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.resolve().then(() => Promise.resolve()).then(() => console.log('promise'));
  Promise.resolve().then(() => 0).then(() => console.log('value'));
expect: [step 1, step 2, value, step 3, step 4, promise, step 5]
