title: Leaving the scope of an AsyncResource runs no ticks or microtasks
rules: [async-context, tick-drain]
basis: internal
source: |
  const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const resource = storage.run('A', () => new AsyncResource('job'));
  setImmediate(() => {
    resource.runInAsyncScope(() => {
      queueMicrotask(() => report('microtask'));
      process.nextTick(() => report('tick'));
    });
    report('after the scope');
  });
expect:
  node@18+: [after the scope in none, tick in A, microtask in A]
