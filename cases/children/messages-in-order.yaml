title: A child's messages come in order, before its disconnect and close
rules: [child-processes]
files:
  child.cjs: |
    process.send('first');
    process.send('second');
source: |
  const { fork } = require('node:child_process');
  const child = fork('./child.cjs');
  child.on('message', (text) => console.log(text));
  for (const event of ['spawn', 'disconnect', 'exit', 'close']) child.on(event, () => console.log(event));
expect:
  node@18+:
    before:
      - [spawn, first]
      - [first, second]
      - [second, close]
      - [second, disconnect]
      - [exit, close]
