title: Microtasks of a beforeExit listener run before exit
rules: [process-exit]
notes: >-
  Discussed in https://github.com/oven-sh/bun/pull/32866
source: |
  process.once('beforeExit', () => {
    console.log('beforeExit');
    Promise.resolve().then(() => console.log('then'));
  });
  process.on('exit', () => console.log('exit'));
expect:
  node: [beforeExit, then, exit]
