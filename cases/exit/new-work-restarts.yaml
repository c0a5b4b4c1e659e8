title: Work set by beforeExit, even through a microtask, restarts the loop and brings another beforeExit
rules: [process-exit]
source: |
  let calls = 0;
  process.on('beforeExit', () => {
    console.log('beforeExit ' + ++calls);
    if (calls === 1) Promise.resolve().then(() => setImmediate(() => console.log('immediate')));
    if (calls === 2) require('fs').stat(__filename, () => console.log('stat'));
  });
  process.on('exit', () => console.log('exit'));
expect:
  node: [beforeExit 1, immediate, beforeExit 2, stat, beforeExit 3, exit]
