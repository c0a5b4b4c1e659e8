title: While spawnSync waits, no tick, microtask or timer runs
rules: [child-processes]
source: |
  const { spawnSync } = require('node:child_process');
  setTimeout(() => console.log('timer'));
  queueMicrotask(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
  spawnSync('/bin/sh', ['-c', ':']);
  console.log('call returned');
expect:
  node@18+: [call returned, tick, microtask, timer]
