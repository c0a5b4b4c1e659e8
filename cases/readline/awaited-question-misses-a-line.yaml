title: A second awaited question misses a line that came in the same chunk as the first answer
rules: [readline, await]
basis: internal
source: |
  const { PassThrough } = require('node:stream');
  const readline = require('node:readline/promises');
  const input = new PassThrough();
  const lines = readline.createInterface({ input });
  lines.on('line', (line) => console.log(`unasked ${line}`));
  (async () => {
    console.log(`first ${await lines.question('')}`);
    console.log(`second ${await lines.question('')}`);
  })();
  input.write('a\nb\n');
  setImmediate(() => input.write('c\n'));
expect:
  node@18+: [unasked b, first a, second c]
