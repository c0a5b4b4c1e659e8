title: A signal raised inside its own listener is heard after that listener's ticks
rules: [signal-events]
basis: internal
source: |
  const keepAlive = setTimeout(() => {}, 5000);
  let count = 0;
  process.on('SIGUSR2', () => {
    console.log(`signal ${++count}`);
    if (count === 2) return clearTimeout(keepAlive);
    process.kill(process.pid, 'SIGUSR2');
    process.nextTick(() => console.log('tick'));
  });
  process.kill(process.pid, 'SIGUSR2');
expect:
  node@18+: [signal 1, tick, signal 2]
