title: After a file callback throws, another of the same batch runs before the drain
rules: [uncaught-exceptions, thread-pool]
basis: internal
notes: >-
  The busy-wait lets both requests finish before the first poll.
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  const fs = require('fs');
  let calls = 0;
  function done() {
    if (++calls === 2) return console.log('second callback');
    process.nextTick(() => console.log('tick'));
    throw new Error();
  }
  fs.stat(__filename, done);
  fs.stat(__filename, done);
  spin(15);
expect:
  node: [uncaught, second callback, tick]
