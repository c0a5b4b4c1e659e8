title: An async generator that is idle resumes in the context of the call of next
rules: [async-context]
basis: internal
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  async function* steps() {
    report('first step');
    yield;
    report('second step');
  }
  const iterator = storage.run('maker', steps);
  storage.run('A', () => iterator.next()).then(() => storage.run('B', () => iterator.next()));
expect:
  node@18+: [first step in A, second step in B]
