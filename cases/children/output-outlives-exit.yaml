title: Output can come after exit, while another process holds the pipe
rules: [child-processes]
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', '{ read line <&3; echo; } &'], {
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  for (const event of ['exit', 'close']) child.on(event, () => console.log(event));
  child.stdout.on('data', () => console.log('data'));
  child.on('exit', () => child.stdio[3].end('\n'));
expect:
  node@18+: [exit, data, close]
