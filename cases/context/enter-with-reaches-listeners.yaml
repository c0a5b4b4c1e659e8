title: A store entered by one listener holds for the next listener and for later work
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const { EventEmitter } = require('node:events');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const emitter = new EventEmitter();
  emitter.on('go', () => storage.enterWith('A'));
  emitter.on('go', () => report('second listener'));
  setImmediate(() => {
    emitter.emit('go');
    report('after emit');
    process.nextTick(() => report('tick'));
  });
expect:
  node@18+: [second listener in A, after emit in A, tick in A]
