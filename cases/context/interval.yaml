title: Every round of an interval runs in the context that set it
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  let rounds = 0;
  const interval = storage.run('A', () => setInterval(() => {
    report(`round ${++rounds}`);
    if (rounds === 2) clearInterval(interval);
  }, 1));
expect:
  node@18+: [round 1 in A, round 2 in A]
