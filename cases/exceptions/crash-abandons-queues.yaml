title: An uncaught exception fires exit and abandons every queue
rules: [uncaught-exceptions, process-exit]
basis: internal
source: |
  process.on('beforeExit', () => console.log('beforeExit'));
  process.on('exit', (code) => {
    console.log('exit ' + code);
    Promise.resolve().then(() => console.log('microtask from exit'));
  });
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('microtask'));
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timer'), 1);
  throw new Error();
expect:
  node:
    log: [exit 1]
    end: exit
    code: 1
