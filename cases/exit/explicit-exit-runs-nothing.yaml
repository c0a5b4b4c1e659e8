title: process.exit fires exit at once, skips beforeExit, and runs no queue or finally block
rules: [process-exit]
source: |
  process.on('beforeExit', () => console.log('beforeExit'));
  process.on('exit', (code) => {
    console.log('exit ' + code);
    Promise.resolve().then(() => console.log('microtask from exit'));
  });
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('microtask'));
  try { process.exit(3); } finally { console.log('finally'); }
expect:
  node:
    log: [exit 3]
    end: exit
    code: 3
