title: An uncaughtException listener runs in the context of the callback that threw
rules: [async-context, uncaught-exceptions]
basis: internal
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  process.on('uncaughtException', () => report('listener'));
  storage.run('A', () => setImmediate(() => {
    throw new Error('boom');
  }));
  setImmediate(() => report('next immediate'));
expect:
  node@18+: [listener in A, next immediate in none]
