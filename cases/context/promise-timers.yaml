title: The context survives the timers of timers/promises
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const timers = require('node:timers/promises');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  storage.run('A', async () => {
    await timers.setTimeout(1);
    report('after a timeout');
    await timers.setImmediate();
    report('after an immediate');
  });
expect:
  node@18+: [after a timeout in A, after an immediate in A]
