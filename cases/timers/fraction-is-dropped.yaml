title: Delays that differ only in their fraction share a list
rules: [timer-delay, timer-lists]
notes: >-
  Node 10 keeps a list for each fraction. They expire in the order of their creation.
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => console.log('2.9 ms'), 2.9);
  setTimeout(() => console.log('2.1 ms'), 2.1);
  setTimeout(() => console.log('2 ms'), 2);
  spin(8);
expect:
  node: ['2.9 ms', '2.1 ms', '2 ms']
