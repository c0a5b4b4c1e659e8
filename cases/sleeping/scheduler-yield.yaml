title: scheduler.yield is an immediate, with no priority over others
rules: [promise-timers, immediates]
source: |
  const { scheduler } = require('timers/promises');
  setImmediate(() => {
    console.log('immediate before');
    setImmediate(() => console.log('next turn'));
  });
  scheduler.yield().then(() => console.log('yield'));
  setImmediate(() => console.log('immediate after'));
expect:
  node@18+: [immediate before, yield, immediate after, next turn]
