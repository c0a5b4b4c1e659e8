title: process.exit in an exit listener skips the other listeners
rules: [process-exit]
basis: internal
source: |
  process.on('exit', () => {
    console.log('first listener');
    process.exit(6);
  });
  process.on('exit', () => console.log('second listener'));
expect:
  node:
    log: [first listener]
    end: exit
    code: 6
