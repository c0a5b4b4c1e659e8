title: The context survives a compression on the thread pool
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const zlib = require('node:zlib');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  storage.run('A', () => zlib.gzip('text', (error, packed) => {
    report('gzip');
    storage.run('B', () => zlib.gunzip(packed, () => report('gunzip')));
  }));
expect:
  node@18+: [gzip in A, gunzip in B]
