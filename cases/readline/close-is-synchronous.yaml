title: Closing an interface emits pause and close inside the call
rules: [readline]
basis: internal
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const lines = readline.createInterface({ input: new PassThrough() });
  for (const event of ['pause', 'close']) lines.on(event, () => console.log(event));
  lines.close();
  console.log('close returned');
expect:
  node@18+: [pause, close, close returned]
