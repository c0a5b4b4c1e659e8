title: The context survives the callbacks of crypto
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const crypto = require('node:crypto');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  storage.run('A', () => crypto.randomBytes(1, () => {
    report('randomBytes');
    storage.run('B', () => crypto.pbkdf2('word', 'salt', 1, 8, 'sha256', () => report('pbkdf2')));
  }));
expect:
  node@18+: [randomBytes in A, pbkdf2 in B]
