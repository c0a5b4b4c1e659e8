title: A nested emit finishes first, and does not call a once listener again
rules: [event-emitter]
source: |
  const emitter = new (require('events'))();
  emitter.once('go', (label) => {
    console.log('once ' + label);
    emitter.emit('go', 'inner');
  });
  emitter.on('go', (label) => console.log('on ' + label));
  emitter.emit('go', 'outer');
expect:
  node: [once outer, on inner, on outer]
