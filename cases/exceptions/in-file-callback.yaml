title: After a file callback throws, another of the same batch runs before the drain
rules: [uncaught-exceptions, thread-pool]
notes: >-
  The tick comes first only if the second request finishes too late for that poll.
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
  spin(5);
expect:
  node:
    any_of:
      - [uncaught, second callback, tick]
      - [uncaught, tick, second callback]
