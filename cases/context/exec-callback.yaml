title: The callback of execFile runs in the context of the call
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const { execFile } = require('node:child_process');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  storage.run('A', () => execFile('/bin/sh', ['-c', ':'], () => report('callback')));
expect:
  node@18+: [callback in A]
