title: Timers of one list each keep their own context
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  for (const name of 'AB') storage.run(name, () => setTimeout(() => report('timer'), 1));
  setTimeout(() => report('timer'), 1);
expect:
  node@18+: [timer in A, timer in B, timer in none]
