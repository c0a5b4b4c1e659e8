title: An interval that is never cleared starves nothing, but keeps beforeExit from coming
rules: [interval-restart, process-exit]
basis: documented
source: |
  process.on('beforeExit', () => console.log('beforeExit'));
  setInterval(() => {}, 1);
  setTimeout(() => console.log('timer'), 1);
expect:
  node:
    log: [timer]
    end: endless
