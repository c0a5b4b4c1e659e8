title: A child that reads its input runs until that is ended
rules: [child-processes]
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', 'echo; read line']);
  child.stdout.on('data', () => {
    console.log('running', child.exitCode);
    child.stdin.end();
  });
  for (const event of ['exit', 'close']) child.on(event, () => console.log(event));
expect:
  node@18+: [running null, exit, close]
