title: Sending to a disconnected child calls back with an error, after the call has returned
rules: [child-processes]
source: |
  const { spawn } = require('node:child_process');
  const child = spawn('/bin/sh', ['-c', ':'], { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  child.on('disconnect', () => {
    child.send('late', (error) => console.log(error.code));
    console.log('send returned');
  });
expect:
  node@18+: [send returned, ERR_IPC_CHANNEL_CLOSED]
