title: import() settles one microtask after the module has run, among those that it queued
rules: [module-evaluation, promise-jobs]
notes: The promise of import() is resolved by a reaction to the module's evaluation.
files:
  ruler.js: |
    let ruler = Promise.resolve();
    for (const n of [1, 2, 3, 4]) ruler = ruler.then(() => console.log('step ' + n));
source: |
  import('./ruler.js').then(() => console.log('imported'));
expect:
  browser: [step 1, step 2, imported, step 3, step 4]
