title: Clearing the head of a list leaves the list's early place in line
rules: [timer-handles, timer-lists]
notes: >-
  The 10 ms list still expires when its cleared head would have, ahead of the 20 ms list.
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  const head = setTimeout(() => {}, 10);
  setTimeout(() => console.log('due at 20'), 20);
  spin(20);
  setTimeout(() => console.log('due at 30'), 10);
  clearTimeout(head);
  spin(15);
expect:
  node: [due at 30, due at 20]
