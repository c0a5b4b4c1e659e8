title: Promise.any skips rejections, and settles one microtask after the first fulfilment
rules: [promise-combinators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.any([Promise.reject(), Promise.resolve().then(() => 'winner'), new Promise(() => {})])
    .then((value) => console.log(value));
expect:
  browser: [step 1, step 2, step 3, winner, step 4]
  node@18+: [step 1, step 2, step 3, winner, step 4]
