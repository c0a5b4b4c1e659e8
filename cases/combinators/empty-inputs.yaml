title: With no inputs, all, allSettled and any settle at once, and race never does
rules: [promise-combinators]
source: |
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  Promise.race([]).finally(() => console.log('race'));
  Promise.all([]).then(() => console.log('all'));
  Promise.allSettled([]).then(() => console.log('allSettled'));
  Promise.any([]).catch(() => console.log('any'));
expect:
  browser: [step 1, all, allSettled, any, step 2]
  node@18+: [step 1, all, allSettled, any, step 2]
