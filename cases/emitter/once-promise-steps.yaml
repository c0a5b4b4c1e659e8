title: events.once settles two microtasks after the event
rules: [event-emitter, promise-resolution]
basis: internal
notes: >-
  It is an async function that returns a promise. On Node 10 it is that promise itself.
source: |
  const EventEmitter = require('events');
  const emitter = new EventEmitter();
  EventEmitter.once(emitter, 'go').then(() => console.log('once'));
  setImmediate(() => {
    let ruler = Promise.resolve();
    for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
    emitter.emit('go');
  });
expect:
  node: [step 1, step 2, once, step 3]
  node@10: [step 1, once, step 2, step 3]
