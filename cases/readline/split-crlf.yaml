title: With an endless crlfDelay, a line feed that comes later adds no line
rules: [readline]
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  readline.createInterface({ input, crlfDelay: Infinity }).on('line', (line) => console.log(`line ${line}`));
  input.write('a\r');
  setImmediate(() => {
    console.log('second chunk');
    input.write('\nb\n');
  });
expect:
  node@18+: [line a, second chunk, line b]
