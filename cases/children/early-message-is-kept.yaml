title: A message sent before a child is ready waits for its listener
rules: [child-processes]
files:
  child.cjs: |
    setImmediate(() => process.once('message', (text) => process.send(text)));
source: |
  const { fork } = require('node:child_process');
  const child = fork('./child.cjs');
  child.send('early', () => console.log('sent'));
  child.on('message', (text) => console.log(`echo of ${text}`));
  console.log('send returned');
expect:
  node@18+: [send returned, sent, echo of early]
