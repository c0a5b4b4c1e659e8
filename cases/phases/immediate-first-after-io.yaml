title: Inside a file callback an immediate beats even an overdue timer
rules: [loop-phases, immediates]
notes: >-
  Discussed in https://github.com/oven-sh/bun/pull/41355
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  require('fs').stat(__filename, () => {
    console.log('io');
    setTimeout(() => console.log('timer'), 1);
    setImmediate(() => console.log('immediate'));
    spin(8);
  });
expect:
  node: [io, immediate, timer]
