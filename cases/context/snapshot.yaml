title: A snapshot brings its context to a later callback and to what that queues
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const inSnapshot = storage.run('A', () => AsyncLocalStorage.snapshot());
  storage.run('B', () => setImmediate(() => {
    inSnapshot(() => process.nextTick(() => report('tick')));
    report('immediate');
  }));
expect:
  node@18+: [immediate in B, tick in A]
