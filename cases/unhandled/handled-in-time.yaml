title: A handler added by a tick is in time, and one added by an immediate is late
rules: [unhandled-rejections]
source: |
  process.on('unhandledRejection', (reason) => console.log('unhandled ' + reason));
  process.on('rejectionHandled', () => console.log('rejectionHandled'));
  const first = Promise.reject('first');
  const second = Promise.reject('second');
  Promise.resolve().then(() => process.nextTick(() => first.catch(() => console.log('caught first'))));
  setImmediate(() => second.catch(() => console.log('caught second')));
expect:
  node: [caught first, unhandled second, caught second, rejectionHandled]
