title: Each queued microtask runs in the context that queued it
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  for (const name of 'AB') storage.run(name, () => queueMicrotask(() => report('microtask')));
  queueMicrotask(() => report('microtask'));
expect:
  node@18+: [microtask in A, microtask in B, microtask in none]
