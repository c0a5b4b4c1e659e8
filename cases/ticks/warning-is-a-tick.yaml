title: A warning is emitted from a tick, in its place among the others
rules: [tick-drain]
basis: internal
source: |
  process.on('warning', () => console.log('warning'));
  Promise.resolve().then(() => console.log('microtask'));
  process.nextTick(() => console.log('tick before'));
  process.emitWarning('careful');
  process.nextTick(() => console.log('tick after'));
  console.log('script ends');
expect:
  node: [script ends, tick before, warning, tick after, microtask]
