title: A stream that is destroyed with an error in its last data listener never ends
rules: [stream-destroy, readable-streams]
basis: internal
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.push('a');
  source.push(null);
  source.on('data', () => source.destroy(new Error('boom')));
  for (const event of ['data', 'end', 'error', 'close']) source.on(event, () => console.log(event));
expect:
  node@18+: [data, error, close]
