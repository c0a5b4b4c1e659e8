title: newListener comes before a listener is added, and removeListener before a once listener runs
rules: [event-emitter]
source: |
  const emitter = new (require('events'))();
  emitter.on('removeListener', () => console.log('removed, count ' + emitter.listenerCount('go')));
  emitter.on('newListener', () => console.log('adding, count ' + emitter.listenerCount('go')));
  emitter.once('go', () => console.log('listener'));
  emitter.emit('go');
expect:
  node: ['adding, count 0', 'removed, count 0', listener]
