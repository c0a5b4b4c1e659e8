title: A captured rejection becomes an error event in a tick, after all microtasks
rules: [event-emitter, tick-drain]
basis: internal
source: |
  const EventEmitter = require('events');
  const emitter = new EventEmitter({ captureRejections: true });
  emitter.on('error', () => console.log('error event'));
  emitter.on('go', async () => { throw new Error(); });
  Promise.resolve().then(() => process.nextTick(() => console.log('tick before')));
  emitter.emit('go');
  Promise.resolve().then(() => process.nextTick(() => console.log('tick after')));
expect:
  node@18+: [tick before, error event, tick after]
