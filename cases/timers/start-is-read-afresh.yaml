title: A timer counts from its own call, not from the start of the callback
rules: [timer-clock]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => console.log('10 ms from the start'), 10);
  spin(20);
  setTimeout(() => console.log('1 ms from later'), 1);
expect:
  node: ['10 ms from the start', '1 ms from later']
