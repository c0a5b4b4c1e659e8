title: A rejection made by the listener is reported after another drain
rules: [unhandled-rejections, tick-drain]
basis: internal
source: |
  process.on('unhandledRejection', (reason) => {
    console.log('unhandled ' + reason);
    if (reason !== 'first') return;
    Promise.reject('second');
    Promise.resolve().then(() => console.log('microtask'));
  });
  Promise.reject('first');
  setImmediate(() => console.log('immediate'));
expect:
  node: [unhandled first, microtask, unhandled second, immediate]
