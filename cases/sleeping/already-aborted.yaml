title: With a signal that is already aborted, a promise timer or immediate rejects at once
rules: [promise-timers, abort-signals]
basis: internal
source: |
  const timers = require('timers/promises');
  const signal = AbortSignal.abort();
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  timers.setTimeout(1, null, { signal }).catch(() => console.log('timeout'));
  timers.setImmediate(null, { signal }).catch(() => console.log('immediate'));
expect:
  node@18+: [step 1, timeout, immediate, step 2]
