title: A top-level await that never settles ends the process with status 13, after other work
rules: [entry-point, process-exit]
module: true
source: |
  process.on('beforeExit', () => console.log('beforeExit'));
  process.on('exit', () => console.log('exit'));
  setImmediate(() => console.log('immediate'));
  await new Promise(() => {});
  console.log('never');
expect:
  node:
    log: [immediate, beforeExit, exit]
    end: exit
    code: 13
