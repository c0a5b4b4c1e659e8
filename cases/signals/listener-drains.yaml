title: A signal's listener is followed by ticks, microtasks, immediates and then timers
rules: [signal-events, tick-drain, loop-phases]
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  process.on('SIGUSR2', () => {
    setTimeout(() => console.log('timer'));
    setImmediate(() => console.log('immediate'));
    queueMicrotask(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
    clearTimeout(keepAlive);
  });
  process.kill(process.pid, 'SIGUSR2');
expect:
  node@18+: [tick, microtask, immediate, timer]
