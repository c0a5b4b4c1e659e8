title: A for await loop still gets its lines after the interface has closed
rules: [readline]
basis: internal
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  const lines = readline.createInterface({ input });
  lines.on('close', () => console.log('close'));
  (async () => {
    for await (const line of lines) console.log(line);
    console.log('loop ended');
  })();
  input.end('a\nb\n');
expect:
  node@18+: [close, a, b, loop ended]
