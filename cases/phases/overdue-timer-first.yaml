title: A timer that is overdue when the loop starts beats an immediate
rules: [loop-phases]
basis: internal
notes: >-
  Discussed in https://github.com/oven-sh/bun/pull/33509
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timer'), 2);
  spin(12);
expect:
  node: [timer, immediate]
