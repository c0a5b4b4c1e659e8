title: When the process goes on after Ctrl+Z, the interface pauses and then emits SIGCONT
notes: The listener for SIGTSTP keeps the process from being stopped, and sends the signal that a shell's `fg` would.
rules: [readline, signal-events]
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  const lines = readline.createInterface({ input, output: new PassThrough(), terminal: true });
  const keepAlive = setTimeout(() => console.log('gave up'), 5000);
  process.on('SIGTSTP', () => {
    console.log('process SIGTSTP');
    process.kill(process.pid, 'SIGCONT');
  });
  for (const event of ['pause', 'SIGCONT']) lines.on(event, () => console.log(event));
  lines.on('SIGCONT', () => clearTimeout(keepAlive));
  input.write('\x1a');
expect:
  node@18+: [process SIGTSTP, pause, SIGCONT]
