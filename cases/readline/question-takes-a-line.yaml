title: A question takes the next line, which is then not emitted
rules: [readline]
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  const lines = readline.createInterface({ input });
  lines.on('line', (line) => console.log(`line ${line}`));
  lines.question('', (answer) => console.log(`answer ${answer}`));
  input.write('a\nb\n');
expect:
  node@18+: [answer a, line b]
