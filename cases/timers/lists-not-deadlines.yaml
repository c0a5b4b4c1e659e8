title: Overdue timers run list by list, not in the order of their deadlines
rules: [timer-lists]
notes: >-
  Discussed in https://github.com/nodejs/node/issues/37226
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  // Deadlines are about 20, 30 and 40 ms; all three are overdue when the loop starts.
  setTimeout(() => console.log('due 20 (delay 20)'), 20);
  setTimeout(() => console.log('due 30 (delay 30)'), 30);
  spin(20);
  setTimeout(() => console.log('due 40 (delay 20)'), 20);
  spin(30);
expect:
  node: [due 20 (delay 20), due 40 (delay 20), due 30 (delay 30)]
