title: A list whose next timer is not yet due lets other lists go first
rules: [timer-lists]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => console.log('first of 40 ms'), 40);
  setTimeout(() => console.log('45 ms'), 45);
  spin(35);
  setTimeout(() => console.log('second of 40 ms'), 40);
expect:
  node: [first of 40 ms, '45 ms', second of 40 ms]
