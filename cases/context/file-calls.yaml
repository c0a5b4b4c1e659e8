title: The context survives file calls, with callbacks and with promises
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const fs = require('node:fs');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  storage.run('A', () => fs.readFile(__filename, () => {
    report('callback');
    storage.run('B', async () => {
      await fs.promises.stat(__filename);
      report('promise');
    });
  }));
expect:
  node@18+: [callback in A, promise in B]
