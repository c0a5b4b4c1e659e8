title: The spawn event is a tick, and no output comes within the drain
rules: [child-processes]
basis: internal
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', 'echo']);
  child.on('spawn', () => console.log('spawn'));
  child.stdout.on('data', () => console.log('data'));
  process.nextTick(() => console.log('tick'));
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [spawn, tick, microtask, data]
