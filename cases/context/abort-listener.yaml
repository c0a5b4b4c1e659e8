title: An abort listener runs in the context of the call of abort
rules: [async-context]
basis: internal
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const controller = new AbortController();
  storage.run('listener', () => controller.signal.addEventListener('abort', () => report('abort')));
  storage.run('aborter', () => controller.abort());
expect:
  node@18+: [abort in aborter]
