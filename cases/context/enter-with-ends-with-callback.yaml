title: A store entered in one immediate does not reach the next
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  setImmediate(() => {
    storage.enterWith('A');
    report('first');
  });
  setImmediate(() => report('second'));
expect:
  node@18+: [first in A, second in none]
