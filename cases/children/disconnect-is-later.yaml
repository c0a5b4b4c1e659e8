title: Disconnecting clears connected at once, and emits disconnect from a tick
rules: [child-processes]
basis: internal
files:
  child.cjs: |
    process.on('message', () => {});
    process.send('ready');
source: |
  const { fork } = require('node:child_process');
  const child = fork('./child.cjs');
  for (const event of ['disconnect', 'exit']) child.on(event, () => console.log(event));
  child.on('message', () => setImmediate(() => {
    child.disconnect();
    console.log('connected', child.connected);
    queueMicrotask(() => console.log('microtask'));
  }));
expect:
  node@18+: [connected false, disconnect, microtask, exit]
