title: A for await loop that starts late misses the lines that came before it
rules: [readline]
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  const lines = readline.createInterface({ input });
  input.write('missed\n');
  setImmediate(async () => {
    setImmediate(() => input.end('seen\n'));
    for await (const line of lines) console.log(line);
  });
expect:
  node@18+: [seen]
