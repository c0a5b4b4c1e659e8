title: An error of the input is emitted by the interface, which does not close
rules: [readline]
basis: internal
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  const lines = readline.createInterface({ input });
  for (const event of ['error', 'close']) lines.on(event, () => console.log(event));
  input.on('close', () => console.log('input close'));
  input.destroy(new Error('boom'));
expect:
  node@18+: [error, input close]
