title: Killing a child sets killed at once, and its exit comes later
rules: [child-processes]
basis: internal
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', 'read line']);
  child.on('spawn', () => {
    child.kill('SIGKILL');
    console.log('killed', child.killed, child.signalCode);
  });
  for (const event of ['exit', 'close']) child.on(event, (code, signal) => console.log(`${event} ${signal}`));
expect:
  node@18+: [killed true null, exit SIGKILL, close SIGKILL]
