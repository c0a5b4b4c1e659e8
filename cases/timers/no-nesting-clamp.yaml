title: Deeply nested timers are not clamped to 4 ms
rules: [timer-delay, timer-lists]
notes: >-
  Clamped, all three would share a list. Node 10 puts off the list that is running by another 1 ms.
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  function nest(depth) {
    if (depth < 12) return setTimeout(nest, 1, depth + 1);
    setTimeout(() => console.log('1 ms'), 1);
    setTimeout(() => console.log('3 ms'), 3);
    setTimeout(() => console.log('second 1 ms'), 1);
    spin(8);
  }
  nest(0);
expect:
  node: ['1 ms', second 1 ms, '3 ms']
  node@10: ['3 ms', '1 ms', second 1 ms]
web_standard: ['1 ms', '3 ms', second 1 ms]
