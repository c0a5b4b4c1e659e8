title: The then method of an awaited thenable is called in the context of the await
rules: [async-context]
basis: internal
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const thenable = {
    then(resolve) {
      report('then');
      storage.run('other', () => setImmediate(resolve));
    },
  };
  storage.run('A', async () => {
    await thenable;
    report('resumed');
  });
expect:
  node@18+: [then in A, resumed in A]
