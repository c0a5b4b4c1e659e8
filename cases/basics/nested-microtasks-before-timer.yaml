title: Microtasks queued by microtasks all run before an overdue timer
rules: [promise-jobs]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => console.log('timer'), 0);
  function descend(depth) {
    if (depth < 500) Promise.resolve().then(() => descend(depth + 1));
    else console.log('depth ' + depth);
  }
  descend(0);
  spin(5);
expect: [depth 500, timer]
