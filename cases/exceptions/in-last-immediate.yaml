title: After the last immediate of a batch throws, new immediates run in the same phase
rules: [uncaught-exceptions, immediates]
basis: internal
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setImmediate(() => {
    setTimeout(() => console.log('overdue timer'), 1);
    setImmediate(() => console.log('new immediate'));
    spin(5);
    throw new Error();
  });
expect:
  node: [uncaught, new immediate, overdue timer]
  node@10: [uncaught, overdue timer, new immediate]
