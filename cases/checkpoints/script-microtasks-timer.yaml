title: Plain code runs first, then microtasks, then a zero timer
rules: [run-to-completion, microtask-checkpoint]
source: |
  setTimeout(() => console.log('timer'), 0);
  Promise.resolve().then(() => console.log('reaction'));
  queueMicrotask(() => console.log('microtask'));
  console.log('script');
expect:
  browser: [script, reaction, microtask, timer]
