title: A warning emitted in a callback does not let its microtasks overtake its ticks
rules: [tick-drain]
source: |
  setTimeout(() => {
    process.emitWarning('careful');
    Promise.resolve().then(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
  });
expect:
  node: [tick, microtask]
