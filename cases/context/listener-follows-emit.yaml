title: A listener runs in the context of emit, unless it was bound
rules: [async-context]
source: |
  const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
  const { EventEmitter } = require('node:events');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const emitter = new EventEmitter();
  storage.run('listener', () => {
    emitter.on('go', () => report('plain'));
    emitter.on('go', AsyncResource.bind(() => report('bound')));
  });
  storage.run('emitter', () => emitter.emit('go'));
expect:
  node@18+: [plain in emitter, bound in listener]
