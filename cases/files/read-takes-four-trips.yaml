title: Before Node 26 readFile cannot finish before the fourth turn
rules: [thread-pool]
notes: >-
  It opens, measures, reads and closes the file, with a trip for each.
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  require('fs').readFile(__filename, () => console.log('read'));
  function turn(n) {
    console.log('turn ' + n);
    if (n < 4) setImmediate(turn, n + 1);
    spin(2);
  }
  setImmediate(turn, 1);
expect:
  node:
    any_of:
      - [turn 1, turn 2, turn 3, read, turn 4]
      - [turn 1, turn 2, turn 3, turn 4, read]
  node@26:
    any_of:
      - [read, turn 1, turn 2, turn 3, turn 4]
      - [turn 1, read, turn 2, turn 3, turn 4]
      - [turn 1, turn 2, read, turn 3, turn 4]
      - [turn 1, turn 2, turn 3, read, turn 4]
      - [turn 1, turn 2, turn 3, turn 4, read]
