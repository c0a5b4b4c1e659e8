title: A running child holds back beforeExit
rules: [child-processes, process-exit]
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', ':'], { stdio: 'ignore' });
  child.on('close', () => console.log('close'));
  process.on('beforeExit', () => console.log('beforeExit'));
expect:
  node@18+: [close, beforeExit]
