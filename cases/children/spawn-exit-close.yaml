title: A child emits spawn, exit and close, all after the call has returned
rules: [child-processes]
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', 'exit 3']);
  child.on('spawn', () => console.log('spawn'));
  for (const event of ['exit', 'close']) child.on(event, (code) => console.log(`${event} ${code}`));
  console.log('call returned');
expect:
  node@18+: [call returned, spawn, exit 3, close 3]
