title: A failure of execFile to start reaches its callback once, after the call has returned
rules: [child-processes]
source: |
  const { execFile } = require('node:child_process');
  execFile('./no-such-command', (error) => console.log(error.code));
  console.log('call returned');
expect:
  node@18+: [call returned, ENOENT]
