title: A refreshed timer waits for its whole delay again
notes: Clocks round, so 3 ms are allowed for.
rules: [minimum-delay]
source: |
  let start;
  const timer = setTimeout(() => console.log(Date.now() - start >= 197 ? 'waited' : 'early'), 200);
  const entered = Date.now();
  while (Date.now() - entered < 60);
  start = Date.now();
  timer.refresh();
expect:
  node: [waited]
