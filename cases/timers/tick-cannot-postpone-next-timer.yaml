title: Refreshing the timer that was picked to run next does not postpone it
rules: [timer-drain, timer-handles]
basis: internal
notes: >-
  Node 10 has run the whole list by then, so the refresh revives the timer.
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => process.nextTick(() => second.refresh()), 1);
  const second = setTimeout(() => console.log('second'), 1);
  setTimeout(() => console.log('third'), 1);
  spin(5);
expect:
  node: [second, third]
  node@10: [second, third, second]
