title: A zero timer set by a microtask follows one set later in the script
rules: [promise-jobs]
source: |
  Promise.resolve().then(() => setTimeout(() => console.log('set by microtask'), 0));
  setTimeout(() => console.log('set by script'), 0);
expect: [set by script, set by microtask]
