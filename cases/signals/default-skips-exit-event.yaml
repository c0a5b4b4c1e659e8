title: Once its last listener is gone, a signal ends the process with no exit event
rules: [signal-events, child-processes]
files:
  child.cjs: |
    setTimeout(() => {}, 8000);
    process.on('exit', () => console.log('child exit'));
    process.once('SIGTERM', () => {
      console.log('child heard it');
      process.send('again');
    });
    process.send('ready');
source: |
  const { fork } = require('node:child_process');
  const child = fork('./child.cjs');
  child.on('message', () => child.kill('SIGTERM'));
  child.on('close', (code, signal) => console.log(`close ${signal}`));
expect:
  node@18+: [child heard it, close SIGTERM]
