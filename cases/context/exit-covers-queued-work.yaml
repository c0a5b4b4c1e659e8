title: Work queued inside exit has no store
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  storage.run('A', () => {
    storage.exit(() => setImmediate(() => report('inner immediate')));
    setImmediate(() => report('outer immediate'));
  });
expect:
  node@18+: [inner immediate in none, outer immediate in A]
