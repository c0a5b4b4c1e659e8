title: Immediates set by the script's ticks and microtasks join the first batch, in that order
rules: [immediates, tick-drain]
source: |
  Promise.resolve().then(() => setImmediate(() => console.log('from microtask')));
  process.nextTick(() => setImmediate(() => console.log('from tick')));
  setImmediate(() => {
    console.log('from script');
    setImmediate(() => console.log('second batch'));
  });
expect:
  node: [from script, from tick, from microtask, second batch]
