title: After a question is aborted, the next line is an ordinary one
rules: [readline]
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const controller = new AbortController();
  const input = new PassThrough();
  const lines = readline.createInterface({ input });
  lines.on('line', (line) => console.log(`line ${line}`));
  lines.question('', { signal: controller.signal }, () => console.log('answer'));
  controller.abort();
  input.write('a\n');
expect:
  node@18+: [line a]
