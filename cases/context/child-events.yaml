title: The events of a child process come in the context that spawned it
rules: [handle-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const { spawn } = require('node:child_process');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const child = storage.run('A', () => spawn('/bin/sh', ['-c', 'echo']));
  for (const event of ['spawn', 'exit', 'close']) child.on(event, () => report(event));
  child.stdout.on('data', () => report('data'));
expect:
  node@18+:
    before:
      - [spawn in A, exit in A]
      - [exit in A, close in A]
      - [data in A, close in A]
