title: An aborted promise timer rejects six microtasks later
rules: [promise-timers, abort-signals]
basis: internal
notes: >-
  Node removes its abort listener with a `finally` that is wrapped in two further promises.
source: |
  const { setTimeout: sleep } = require('timers/promises');
  const controller = new AbortController();
  sleep(1000, null, { signal: controller.signal }).catch((error) => console.log(error.name));
  let ruler = Promise.resolve();
  for (let n = 1; n <= 7; n++) ruler = ruler.then(() => console.log('step ' + n));
  controller.abort();
expect:
  node@18+: [step 1, step 2, step 3, step 4, step 5, step 6, AbortError, step 7]
