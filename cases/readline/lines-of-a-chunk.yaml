title: The lines of one chunk are emitted together, with no tick between them
rules: [readline]
basis: internal
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  readline.createInterface({ input }).on('line', (line) => {
    console.log(line);
    process.nextTick(() => console.log(`tick from ${line}`));
  });
  input.write('a\nb\n');
expect:
  node@18+: [a, b, tick from a, tick from b]
