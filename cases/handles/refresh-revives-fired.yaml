title: Refreshing revives a timer that has fired, but not one that was cleared
rules: [timer-handles]
basis: internal
source: |
  const fired = setTimeout(() => console.log('fired'), 1);
  const cleared = setTimeout(() => console.log('cleared'), 1);
  clearTimeout(cleared);
  setTimeout(() => setImmediate(() => {
    cleared.refresh();
    fired.refresh();
  }), 1);
expect:
  node: [fired, fired]
