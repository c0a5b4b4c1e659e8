title: A last line with no line ending is emitted when the input ends, before close
rules: [readline]
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  const lines = readline.createInterface({ input });
  lines.on('line', (line) => console.log(line));
  lines.on('close', () => console.log('close'));
  input.write('a\nb');
  setImmediate(() => {
    console.log('ending');
    input.end();
  });
expect:
  node@18+: [a, ending, b, close]
