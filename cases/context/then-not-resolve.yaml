title: A reaction runs in the context of its then, not of the promise or its resolver
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  let resolve;
  const promise = storage.run('maker', () => new Promise((given) => (resolve = given)));
  storage.run('listener', () => promise.then(() => report('reaction')));
  storage.run('resolver', resolve);
expect:
  node@18+: [reaction in listener]
