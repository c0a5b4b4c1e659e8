title: The listeners of one signal run together, with no tick between them
rules: [signal-events, event-emitter]
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  process.on('SIGHUP', () => {
    console.log('first');
    process.nextTick(() => console.log('tick'));
  });
  process.on('SIGHUP', () => {
    console.log('second');
    clearTimeout(keepAlive);
  });
  process.kill(process.pid, 'SIGHUP');
expect:
  node@18+: [first, second, tick]
