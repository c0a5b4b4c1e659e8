title: On every host plain code runs first, then a microtask, then a zero timer
rules: [run-to-completion, promise-jobs]
source: |
  setTimeout(() => console.log('timer'), 0);
  Promise.resolve().then(() => console.log('microtask'));
  console.log('code');
expect: [code, microtask, timer]
