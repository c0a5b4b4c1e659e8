title: A child that outlasts its timeout exits by the signal, with no error
rules: [child-processes]
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', 'read line'], { timeout: 1, killSignal: 'SIGKILL' });
  for (const event of ['spawn', 'error', 'close']) child.on(event, () => console.log(event));
  child.on('exit', (code, signal) => console.log(`exit ${signal}`));
expect:
  node@18+: [spawn, exit SIGKILL, close]
