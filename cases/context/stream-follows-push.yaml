title: The data event of a flowing stream comes in the context of the push
rules: [async-context, readable-streams]
basis: internal
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const { Readable } = require('node:stream');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const source = storage.run('maker', () => new Readable({ read() {} }).on('data', () => report('data')));
  setImmediate(() => storage.run('pusher', () => source.push('a')));
expect:
  node@18+: [data in pusher]
