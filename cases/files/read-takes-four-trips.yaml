title: readFile takes four trips to the thread pool, and from Node 26 one
rules: [thread-pool]
basis: internal
notes: >-
  It opens, measures, reads and closes the file, with a trip for each. The busy-waits give each trip
  time to end within its turn.
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  require('fs').readFile(__filename, () => console.log('read'));
  function turn(n) {
    console.log('turn ' + n);
    if (n < 4) setImmediate(turn, n + 1);
    spin(10);
  }
  setImmediate(turn, 1);
  spin(10);
expect:
  node: [turn 1, turn 2, turn 3, read, turn 4]
  node@26: [read, turn 1, turn 2, turn 3, turn 4]
  node@26.0-26.7: [turn 1, turn 2, turn 3, read, turn 4]
