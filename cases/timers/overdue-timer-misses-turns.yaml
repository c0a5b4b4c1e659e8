title: An overdue timer can miss several turns once libuv's clock has caught up
rules: [timer-rearm]
notes: >-
  The last `setTimeout` updates that clock, and the next pass is at least 1 ms beyond it.
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    setTimeout(() => console.log('timer'), 2);
    setImmediate(() => {
      console.log('turn 1');
      setImmediate(() => console.log('turn 2'));
    });
    spin(8);
    setTimeout(() => {}, 2);
  }, 1);
expect:
  node:
    any_of:
      - [turn 1, timer, turn 2]
      - [turn 1, turn 2, timer]
  node@10: [timer, turn 1, turn 2]
