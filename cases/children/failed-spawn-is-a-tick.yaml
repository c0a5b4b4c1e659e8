title: The error of a failed spawn is a tick, and no exit follows it
rules: [child-processes]
basis: internal
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('./no-such-command', { stdio: 'ignore' });
  for (const event of ['error', 'exit', 'close']) child.on(event, () => console.log(event));
  process.nextTick(() => console.log('tick'));
expect:
  node@18+: [error, close, tick]
