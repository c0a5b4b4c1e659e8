title: Before Node 26 the promise form of writeFile cannot finish before the third turn
rules: [thread-pool]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  require('fs/promises').writeFile(__dirname + '/out.txt', 'text').then(() => console.log('written'));
  function turn(n) {
    console.log('turn ' + n);
    if (n < 3) setImmediate(turn, n + 1);
    spin(2);
  }
  setImmediate(turn, 1);
expect:
  node@18+:
    any_of:
      - [turn 1, turn 2, written, turn 3]
      - [turn 1, turn 2, turn 3, written]
  node@26:
    any_of:
      - [written, turn 1, turn 2, turn 3]
      - [turn 1, written, turn 2, turn 3]
      - [turn 1, turn 2, written, turn 3]
      - [turn 1, turn 2, turn 3, written]
