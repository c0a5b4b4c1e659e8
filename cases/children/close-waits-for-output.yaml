title: A child's output comes after spawn and before close, and races its exit
rules: [child-processes]
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', 'echo; echo >&2']);
  for (const event of ['spawn', 'exit', 'close']) child.on(event, () => console.log(event));
  for (const event of ['data', 'end']) child.stdout.on(event, () => console.log(`stdout ${event}`));
  for (const event of ['data', 'end']) child.stderr.on(event, () => console.log(`stderr ${event}`));
expect:
  node@18+:
    before:
      - [spawn, exit]
      - [exit, close]
      - [spawn, stdout data]
      - [stdout data, stdout end]
      - [stdout end, close]
      - [spawn, stderr data]
      - [stderr data, stderr end]
      - [stderr end, close]
