title: A rejection is reported once ticks and microtasks are done, before the loop goes on
rules: [unhandled-rejections, tick-drain]
source: |
  process.on('unhandledRejection', () => console.log('unhandled'));
  setImmediate(() => console.log('immediate'));
  Promise.reject();
  Promise.resolve().then(() => process.nextTick(() => Promise.resolve().then(() => console.log('late microtask'))));
expect:
  node: [late microtask, unhandled, immediate]
