title: Neither a microtask nor a timer runs while a dialog is open
rules: [dialogs, microtask-checkpoint]
source: |
  setTimeout(() => console.log('timer'));
  Promise.resolve().then(() => console.log('microtask'));
  alert();
  console.log('closed');
expect:
  browser: ['[alert]', closed, microtask, timer]
