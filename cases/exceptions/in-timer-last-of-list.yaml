title: After the last timer of a list throws, the drain comes before the next list
rules: [uncaught-exceptions, timer-drain]
basis: internal
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    process.nextTick(() => console.log('tick'));
    throw new Error();
  }, 1);
  setTimeout(() => console.log('next list'), 2);
  spin(8);
expect:
  node: [uncaught, tick, next list]
