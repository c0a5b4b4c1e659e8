title: Rejecting with a promise does not wait for it
rules: [promise-resolution]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  new Promise((resolve, reject) => reject(new Promise(() => {}))).catch(() => console.log('rejected'));
expect: [step 1, rejected, step 2]
