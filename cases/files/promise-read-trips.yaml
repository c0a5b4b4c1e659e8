title: The promise form of readFile takes as many trips as the callback form
rules: [thread-pool]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  require('fs').promises.readFile(__filename).then(() => console.log('read'));
  function turn(n) {
    console.log('turn ' + n);
    if (n < 4) setImmediate(turn, n + 1);
    spin(10);
  }
  setImmediate(turn, 1);
  spin(10);
expect:
  node@18+: [turn 1, turn 2, turn 3, read, turn 4]
  node@26: [read, turn 1, turn 2, turn 3, turn 4]
  node@26.0-26.7: [turn 1, turn 2, turn 3, read, turn 4]
