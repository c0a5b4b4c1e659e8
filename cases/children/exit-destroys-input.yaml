title: A child's input is already destroyed when exit is emitted
rules: [child-processes]
basis: internal
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', ':']);
  child.on('spawn', () => console.log('spawn', child.stdin.destroyed));
  child.on('exit', () => console.log('exit', child.stdin.destroyed));
expect:
  node@18+: [spawn false, exit true]
