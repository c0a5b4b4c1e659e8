title: Promise timers and immediates with ref set to false do not keep the process alive
rules: [promise-timers, timer-handles]
source: |
  const timers = require('timers/promises');
  timers.setTimeout(300, null, { ref: false }).then(() => console.log('timeout'));
  timers.setImmediate(null, { ref: false }).then(() => console.log('immediate'));
  process.on('exit', () => console.log('exit'));
expect:
  node@18+: [exit]
