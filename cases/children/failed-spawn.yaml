title: A command that does not exist gives error and close, and no spawn
rules: [child-processes]
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('./no-such-command');
  for (const event of ['spawn', 'close']) child.on(event, () => console.log(event));
  child.on('error', (error) => console.log(error.code));
  console.log('call returned');
expect:
  node@18+: [call returned, ENOENT, close]
