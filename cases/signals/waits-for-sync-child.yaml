title: A signal does not interrupt running code
rules: [signal-events, child-processes]
source: |
  const { spawnSync } = require('node:child_process');
  const keepAlive = setTimeout(() => {}, 5000);
  process.on('SIGUSR2', () => {
    console.log('signal');
    clearTimeout(keepAlive);
  });
  spawnSync('/bin/sh', ['-c', `kill -USR2 ${process.pid}`]);
  console.log('script ends');
expect:
  node@18+: [script ends, signal]
