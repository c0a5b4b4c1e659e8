title: A child hears the messages that were sent before disconnect, and then its own disconnect event
rules: [child-processes]
files:
  child.cjs: |
    process.on('message', (text) => console.log(text));
    process.on('disconnect', () => console.log('disconnect'));
    process.on('exit', () => console.log('child exit'));
    process.send('ready');
source: |
  const child = require('node:child_process').fork('./child.cjs');
  child.on('message', () => {
    child.send('first');
    child.send('second', () => child.disconnect());
  });
  child.on('exit', () => console.log('exit'));
expect:
  node@18+: [first, second, disconnect, child exit, exit]
