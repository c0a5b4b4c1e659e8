title: After a timer throws, the next of its list runs before the drain
rules: [uncaught-exceptions, timer-drain]
basis: internal
notes: >-
  Discussed in https://github.com/nodejs/node/issues/1271
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  process.on('uncaughtException', () => console.log('uncaught'));
  setTimeout(() => {
    process.nextTick(() => console.log('tick from thrower'));
    throw new Error('boom');
  }, 2);
  setTimeout(() => console.log('same delay'), 2);
  setTimeout(() => console.log('longer delay'), 6);
  spin(15);
expect:
  node: [uncaught, same delay, tick from thrower, longer delay]
