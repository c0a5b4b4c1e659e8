title: An exception leaves the context, and work queued before it keeps it
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  try {
    storage.run('A', () => {
      setImmediate(() => report('immediate'));
      throw new Error('boom');
    });
  } catch {
    report('catch');
  }
expect:
  node@18+: [catch in none, immediate in A]
