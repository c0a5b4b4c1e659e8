title: A promisified exec rejects after the child's exit
rules: [child-processes, callback-wrappers]
source: |
  const { exec } = require('node:child_process');
  const { promisify } = require('node:util');
  const running = promisify(exec)('exit 3');
  running.child.on('exit', () => console.log('exit'));
  running.catch((error) => console.log(`rejected ${error.code}`));
expect:
  node@18+: [exit, rejected 3]
