title: Awaiting two events in turn misses the second if both are emitted together
rules: [event-emitter, await]
source: |
  const { EventEmitter, once } = require('events');
  const emitter = new EventEmitter();
  once(emitter, 'first').then(() => {
    console.log('got first');
    return once(emitter, 'second');
  }).then(([when]) => console.log('got second ' + when));
  emitter.emit('first');
  emitter.emit('second', 'at once');
  setImmediate(() => emitter.emit('second', 'later'));
expect:
  node: [got first, got second later]
