title: Plain values cost allSettled, any and race a microtask, as settled promises do
rules: [promise-combinators]
source: |
  Promise.allSettled(['plain']).then(() => console.log('allSettled'));
  Promise.any(['plain']).then(() => console.log('any'));
  Promise.race(['plain']).then(() => console.log('race'));
  Promise.resolve().then(() => console.log('step 1')).then(() => console.log('step 2'));
expect:
  browser: [step 1, allSettled, any, race, step 2]
  node@18+: [step 1, allSettled, any, race, step 2]
