title: An unhandledRejection listener runs in the context of the rejected promise
rules: [async-context, unhandled-rejections]
basis: internal
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  process.on('unhandledRejection', () => report('listener'));
  storage.run('A', () => Promise.reject(new Error('boom')));
expect:
  node@18+: [listener in A]
