title: A microtask's exception fires error before the next microtask
rules: [error-reporting, microtask-checkpoint]
source: |
  addEventListener('error', () => {
    console.log('error');
    queueMicrotask(() => console.log('queued by listener'));
  });
  queueMicrotask(() => { throw new Error('boom'); });
  queueMicrotask(() => console.log('next microtask'));
expect:
  browser: [error, next microtask, queued by listener]
