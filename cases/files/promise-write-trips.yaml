title: The promise form of writeFile takes as many trips as the callback form
rules: [thread-pool]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  require('fs/promises').writeFile(__dirname + '/out.txt', 'text').then(() => console.log('written'));
  function turn(n) {
    console.log('turn ' + n);
    if (n < 3) setImmediate(turn, n + 1);
    spin(10);
  }
  setImmediate(turn, 1);
  spin(10);
expect:
  node@18+: [turn 1, turn 2, written, turn 3]
  node@26: [written, turn 1, turn 2, turn 3]
  node@26.0-26.8: [turn 1, turn 2, written, turn 3]
