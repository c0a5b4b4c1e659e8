title: Two storages travel together without touching each other
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const [user, trace] = [new AsyncLocalStorage(), new AsyncLocalStorage()];
  const report = () => console.log(`${user.getStore()} ${trace.getStore()}`);
  user.run('ann', () => {
    trace.run('t1', () => setImmediate(report));
    setImmediate(report);
  });
expect:
  node@18+: [ann t1, ann undefined]
