title: Awaiting the result of run does not bring its context out
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  storage.run('outer', async () => {
    await storage.run('inner', async () => {
      await null;
      report('callee');
    });
    report('caller');
  });
  report('script');
expect:
  node@18+: [script in none, callee in inner, caller in outer]
