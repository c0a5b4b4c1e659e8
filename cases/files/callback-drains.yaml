title: Two file callbacks are always separated by a drain
rules: [thread-pool, tick-drain]
source: |
  const fs = require('fs');
  function done() {
    console.log('callback');
    Promise.resolve().then(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
  }
  fs.stat(__filename, done);
  fs.stat(__filename, done);
expect:
  node: [callback, tick, microtask, callback, tick, microtask]
