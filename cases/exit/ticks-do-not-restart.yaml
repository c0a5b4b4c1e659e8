title: Ticks, microtasks and unreferenced timers from beforeExit do not restart the loop
rules: [process-exit, tick-drain]
source: |
  process.on('beforeExit', () => {
    console.log('beforeExit');
    Promise.resolve().then(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
    setTimeout(() => console.log('unref timer'), 300).unref();
  });
  process.on('exit', () => console.log('exit'));
expect:
  node: [beforeExit, tick, microtask, exit]
