title: Throwing in a handler rejects two microtasks sooner than returning a rejected promise
rules: [promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 5; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.resolve().then(() => Promise.reject()).catch(() => console.log('returned'));
  Promise.resolve().then(() => { throw new Error(); }).catch(() => console.log('thrown'));
expect: [step 1, step 2, thrown, step 3, step 4, returned, step 5]
