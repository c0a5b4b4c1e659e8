title: The callback of exec runs inside the close event, ahead of its other listeners
rules: [child-processes]
basis: internal
source: |
  const { exec } = require('node:child_process');
  const child = exec('echo a', (error, output) => console.log(`callback ${output.trim()}`));
  for (const event of ['exit', 'close']) child.on(event, () => console.log(event));
expect:
  node@18+: [exit, callback a, close]
