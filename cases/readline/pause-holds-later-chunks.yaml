title: Pausing an interface holds back later chunks, but not the rest of this one
rules: [readline]
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  const lines = readline.createInterface({ input });
  lines.on('line', (line) => console.log(line));
  for (const event of ['pause', 'resume']) lines.on(event, () => console.log(event));
  lines.once('line', () => {
    lines.pause();
    setImmediate(() => {
      input.write('c\n');
      lines.resume();
    });
  });
  input.write('a\nb\n');
expect:
  node@18+: [a, pause, b, resume, c]
