title: A port's messages come in the context that created the channel
rules: [handle-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const { MessageChannel } = require('node:worker_threads');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const { port1, port2 } = storage.run('maker', () => new MessageChannel());
  storage.run('listener', () => port2.once('message', () => {
    report('message');
    port2.close();
  }));
  storage.run('sender', () => port1.postMessage(0));
expect:
  node@18+: [message in maker]
