title: A signal that a process sends itself is heard after ticks and microtasks
rules: [signal-events]
basis: internal
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  process.on('SIGUSR2', (name) => {
    console.log(name);
    clearTimeout(keepAlive);
  });
  process.kill(process.pid, 'SIGUSR2');
  console.log('kill returned');
  queueMicrotask(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
expect:
  node@18+: [kill returned, tick, microtask, SIGUSR2]
