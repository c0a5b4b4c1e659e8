title: A timer that refreshes itself rejoins its list at once, unlike an interval
rules: [timer-handles, timer-lists]
source: |
  let runs = 0;
  const timer = setTimeout(() => {
    console.log('run ' + ++runs);
    if (runs > 1) return;
    timer.refresh();
    setTimeout(() => console.log('set after refresh'), 2);
  }, 2);
expect:
  node: [run 1, run 2, set after refresh]
