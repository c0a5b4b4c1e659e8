title: Without a listener a rejection ends the process, but only after the drain
rules: [unhandled-rejections, uncaught-exceptions]
basis: internal
notes: >-
  Node 10 only warns.
source: |
  process.on('exit', (code) => console.log('exit ' + code));
  Promise.reject(new Error());
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => process.nextTick(() => console.log('tick')));
expect:
  node:
    log: [tick, exit 1]
    end: exit
    code: 1
  node@10: [tick, immediate, exit 0]
