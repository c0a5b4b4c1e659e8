title: Promise.allSettled waits past a rejection, and settles one microtask after the last input
rules: [promise-combinators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.allSettled([Promise.reject(), Promise.resolve().then(() => {})])
    .then((results) => console.log(results.map((result) => result.status).join(' ')));
expect:
  browser: [step 1, step 2, step 3, rejected fulfilled, step 4]
  node@18+: [step 1, step 2, step 3, rejected fulfilled, step 4]
