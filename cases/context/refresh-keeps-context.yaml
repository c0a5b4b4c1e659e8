title: Refreshing a waiting timer does not move it to the caller's context
rules: [handle-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const timer = storage.run('A', () => setTimeout(() => report('timer'), 1));
  storage.run('B', () => timer.refresh());
expect:
  node@18+: [timer in A]
