title: The callback of a write to standard output is a tick, queued at the write
rules: [tick-drain]
basis: internal
source: |
  Promise.resolve().then(() => console.log('microtask'));
  process.nextTick(() => console.log('earlier tick'));
  process.stdout.write('written\n', () => console.log('callback'));
  process.nextTick(() => console.log('later tick'));
expect:
  node: [written, earlier tick, callback, later tick, microtask]
