title: The abort event of a signal's timeout comes in the context that created the signal
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const storage = new AsyncLocalStorage();
  const keepAlive = setTimeout(() => {}, 5000);
  storage.run('A', () => {
    globalThis.signal = AbortSignal.timeout(1);
    signal.addEventListener('abort', () => {
      console.log(`abort in ${storage.getStore() ?? 'none'}`);
      clearTimeout(keepAlive);
    });
  });
expect:
  node@18+: [abort in A]
