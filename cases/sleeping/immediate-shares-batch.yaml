title: A promise immediate keeps its place among plain immediates
rules: [promise-timers, immediates]
source: |
  const timers = require('timers/promises');
  setImmediate(() => console.log('immediate before'));
  timers.setImmediate('promise').then((value) => console.log(value));
  setImmediate(() => console.log('immediate after'));
expect:
  node@18+: [immediate before, promise, immediate after]
