title: The process ends without waiting for an unreferenced child
rules: [child-processes, process-exit]
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', 'read line'], { stdio: ['pipe', 'ignore', 'ignore'] });
  for (const event of ['spawn', 'exit']) child.on(event, () => console.log(`child ${event}`));
  child.unref();
  process.on('exit', () => console.log('exit'));
expect:
  node@18+: [child spawn, exit]
