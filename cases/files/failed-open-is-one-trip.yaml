title: Reading a missing file fails after one trip
rules: [thread-pool]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  require('fs').readFile(__dirname + '/missing.txt', (error) => console.log(error.code));
  setImmediate(() => console.log('immediate'));
  spin(15);
expect:
  node: [ENOENT, immediate]
