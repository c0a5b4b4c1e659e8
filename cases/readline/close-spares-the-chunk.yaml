title: Closing an interface does not stop the lines of the chunk in hand
rules: [readline]
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  const lines = readline.createInterface({ input });
  lines.on('line', (line) => console.log(line));
  lines.once('line', () => lines.close());
  lines.on('close', () => console.log('close'));
  input.write('a\nb\n');
expect:
  node@18+: [a, close, b]
