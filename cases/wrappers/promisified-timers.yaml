title: Promisified setTimeout and setImmediate resolve in their own phases
rules: [callback-wrappers, promise-timers]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  const { promisify } = require('util');
  promisify(setImmediate)('immediate').then((value) => console.log(value));
  promisify(setTimeout)(1, 'timer').then((value) => console.log(value));
  spin(5);
expect:
  node: [timer, immediate]
