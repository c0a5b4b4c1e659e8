title: events.once rejects as quickly for an abort as for an error event
rules: [event-emitter, abort-signals]
basis: internal
source: |
  const { EventEmitter, once } = require('events');
  const controller = new AbortController();
  const failing = new EventEmitter();
  once(new EventEmitter(), 'go', { signal: controller.signal }).catch(() => console.log('aborted'));
  once(failing, 'go').catch(() => console.log('failed'));
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  controller.abort();
  failing.emit('error', new Error());
expect:
  node@18+: [step 1, step 2, aborted, failed, step 3, step 4]
