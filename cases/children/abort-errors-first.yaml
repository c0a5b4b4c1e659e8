title: Aborting a child emits error inside the call, and exit later
rules: [child-processes]
basis: internal
source: |
  const { spawn } = require('node:child_process');
  const controller = new AbortController();
  const child = spawn('/bin/sh', ['-c', 'read line'], { signal: controller.signal });
  for (const event of ['error', 'exit', 'close']) child.on(event, () => console.log(event));
  child.on('spawn', () => {
    controller.abort();
    console.log('abort returned');
  });
expect:
  node@18+: [error, abort returned, exit, close]
