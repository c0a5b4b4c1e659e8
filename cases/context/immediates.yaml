title: Immediates of one batch each keep their own context
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  for (const name of 'AB') storage.run(name, () => setImmediate(() => report('immediate')));
  setImmediate(() => report('immediate'));
expect:
  node@18+: [immediate in A, immediate in B, immediate in none]
