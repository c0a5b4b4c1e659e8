title: On a terminal, Ctrl+C, Ctrl+Z and Ctrl+D give SIGINT, SIGTSTP and close, in the order typed
rules: [readline]
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  const lines = readline.createInterface({ input, terminal: true });
  for (const event of ['SIGINT', 'SIGTSTP', 'close']) lines.on(event, () => console.log(event));
  input.write('\x03\x1a\x04');
expect:
  node@18+: [SIGINT, SIGTSTP, close]
