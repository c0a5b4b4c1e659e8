title: A timer that refreshes itself, and is refreshed again before it is due, runs only once more
rules: [timer-handles, timer-lists]
source: |
  let runs = 0;
  const timer = setTimeout(() => {
    console.log('run ' + ++runs);
    if (runs === 1) timer.refresh();
  }, 2);
  setTimeout(() => timer.refresh(), 2);
expect:
  node: [run 1, run 2]
