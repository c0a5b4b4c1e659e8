title: Each tick runs in the context that queued it
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  for (const name of 'AB') storage.run(name, () => process.nextTick(() => report('tick')));
  process.nextTick(() => report('tick'));
expect:
  node@18+: [tick in A, tick in B, tick in none]
