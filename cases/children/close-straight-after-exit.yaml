title: A child with no pipes emits close straight after exit, with no tick between
rules: [child-processes]
basis: internal
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', ':'], { stdio: 'ignore' });
  child.on('exit', () => {
    console.log('exit');
    process.nextTick(() => console.log('tick'));
  });
  child.on('close', () => console.log('close'));
expect:
  node@18+: [exit, close, tick]
