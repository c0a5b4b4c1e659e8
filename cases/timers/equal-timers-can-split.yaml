title: An immediate can come between two timers of the same delay
rules: [timer-clock, timer-lists]
notes: >-
  A millisecond can end between the two calls, and the second timer is then due a pass later.
  Discussed in https://github.com/oven-sh/bun/issues/26508
source: |
  setTimeout(() => {
    console.log('timer A');
    setImmediate(() => console.log('immediate from A'));
  }, 5);
  setTimeout(() => console.log('timer B'), 5);
expect:
  node:
    any_of:
      - [timer A, timer B, immediate from A]
      - [timer A, immediate from A, timer B]
