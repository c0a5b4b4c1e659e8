title: A listener's exception skips the later listeners and reaches the caller of emit
rules: [event-emitter]
source: |
  const emitter = new (require('events'))();
  emitter.on('go', () => emitter.emit('error', new Error()));
  emitter.on('go', () => console.log('later listener'));
  try { emitter.emit('go'); } catch (error) { console.log('caught'); }
expect:
  node: [caught]
