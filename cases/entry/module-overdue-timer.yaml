title: An ES module's overdue timer beats its immediate only from Node 22.18 and 24.3
rules: [entry-point, loop-phases]
basis: internal
notes: >-
  Earlier releases read the module through the thread pool, so its body runs in the poll phase.
module: true
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('immediate'));
  spin(5);
expect:
  node: [timer, immediate]
  node@18: [immediate, timer]
  node@20: [immediate, timer]
  node@22.0-22.17: [immediate, timer]
  node@24.0-24.2: [immediate, timer]
