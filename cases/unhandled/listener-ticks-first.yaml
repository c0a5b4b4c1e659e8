title: A rejection listener is not a microtask, so its ticks run before its microtasks
rules: [unhandled-rejections, tick-drain]
basis: internal
source: |
  process.on('unhandledRejection', () => {
    Promise.resolve().then(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
  });
  Promise.reject(new Error('unhandled'));
expect:
  node: [tick, microtask]
