title: Functions that take turns at await each keep their own context
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  async function work() {
    await null;
    report('first');
    await new Promise(setImmediate);
    report('second');
  }
  storage.run('A', work);
  storage.run('B', work);
expect:
  node@18+: [first in A, first in B, second in A, second in B]
