title: Clearing an unreferenced timer leaves its empty list in line for the next timer of that delay
rules: [timer-handles, timer-lists]
notes: >-
  Node 10 gives an unreferenced timer a handle of its own, outside the lists.
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  const only = setTimeout(() => {}, 10).unref();
  setTimeout(() => console.log('due at 20'), 20);
  spin(20);
  clearTimeout(only);
  setTimeout(() => console.log('due at 30'), 10);
  spin(15);
expect:
  node: [due at 30, due at 20]
  node@10: [due at 20, due at 30]
