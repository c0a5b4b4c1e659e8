title: emit calls its listeners at once and in order, with no drain between them
rules: [event-emitter, tick-drain]
source: |
  const emitter = new (require('events'))();
  emitter.on('go', async () => {
    console.log('first');
    process.nextTick(() => console.log('tick'));
    await null;
    console.log('first resumes');
  });
  emitter.on('go', () => console.log('second'));
  emitter.prependListener('go', () => console.log('prepended'));
  emitter.emit('go');
  console.log('emit returned');
expect:
  node: [prepended, first, second, emit returned, tick, first resumes]
