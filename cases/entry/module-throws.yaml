title: When an ES module throws, its microtasks still run but its immediates do not
rules: [entry-point, uncaught-exceptions]
basis: internal
module: true
source: |
  Promise.resolve().then(() => console.log('microtask'));
  setImmediate(() => console.log('immediate'));
  process.on('exit', () => console.log('exit'));
  throw new Error();
expect:
  node:
    log: [microtask, exit]
    end: exit
    code: 1
