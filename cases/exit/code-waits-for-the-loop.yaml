title: Setting exitCode stops nothing, and an exit listener can still change it
rules: [process-exit]
source: |
  process.exitCode = 4;
  process.on('beforeExit', (code) => console.log('beforeExit ' + code));
  process.on('exit', (code) => {
    console.log('exit ' + code);
    process.exitCode = 5;
  });
  setTimeout(() => console.log('timer'), 1);
expect:
  node:
    log: [timer, beforeExit 4, exit 4]
    end: exit
    code: 5
