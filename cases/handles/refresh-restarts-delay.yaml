title: Refreshing an overdue timer makes it wait its whole delay again
rules: [timer-handles]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  const timer = setTimeout(() => console.log('refreshed'), 25);
  spin(30);
  setTimeout(() => console.log('1 ms'), 1);
  timer.refresh();
expect:
  node: ['1 ms', refreshed]
