title: Only the first call of destroy counts
rules: [stream-destroy]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable();
  source.on('error', (error) => console.log(error.message));
  source.on('close', () => console.log('close'));
  source.destroy(new Error('first'));
  source.destroy(new Error('second'));
expect:
  node@18+: [first, close]
