title: On a terminal, the history event comes before the line that changed it
rules: [readline]
basis: internal
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  const lines = readline.createInterface({ input, terminal: true });
  for (const event of ['history', 'line']) lines.on(event, () => console.log(event));
  input.write('a\r');
expect:
  node@18+: [history, line]
