title: A listener removed during emit still runs, and one added during it does not
rules: [event-emitter]
source: |
  const emitter = new (require('events'))();
  const removed = () => console.log('removed');
  emitter.once('go', () => {
    emitter.off('go', removed);
    emitter.on('go', () => console.log('added'));
  });
  emitter.on('go', removed);
  emitter.emit('go');
  console.log('second emit');
  emitter.emit('go');
expect:
  node: [removed, second emit, added]
