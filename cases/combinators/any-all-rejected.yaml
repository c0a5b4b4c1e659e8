title: Promise.any rejects one microtask after the last rejection, with reasons in input order
rules: [promise-combinators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  const late = Promise.resolve().then(() => { throw 'late'; });
  Promise.any([late, Promise.reject('early')]).catch((error) => console.log(error.errors.join(' ')));
expect:
  browser: [step 1, step 2, step 3, late early, step 4]
  node@18+: [step 1, step 2, step 3, late early, step 4]
