title: A child's exit event is followed by ticks, microtasks, immediates and then timers
rules: [child-processes, tick-drain, loop-phases]
source: |
  const { spawn } = require('node:child_process');
  spawn('/bin/sh', ['-c', ':'], { stdio: 'ignore' }).on('exit', () => {
    setTimeout(() => console.log('timer'));
    setImmediate(() => console.log('immediate'));
    queueMicrotask(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
  });
expect:
  node@18+: [tick, microtask, immediate, timer]
