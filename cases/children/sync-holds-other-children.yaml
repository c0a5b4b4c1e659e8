title: While spawnSync waits, the events of other children are held
rules: [child-processes]
source: |
  const { spawn, spawnSync } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', 'echo']);
  child.on('close', () => console.log('close'));
  child.stdout.on('data', () => {
    spawnSync('/bin/sh', ['-c', ':']);
    console.log('call returned');
  });
expect:
  node@18+: [call returned, close]
