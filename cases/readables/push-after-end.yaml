title: A push after the end of the data is an error event, in a tick
rules: [readable-streams, stream-destroy]
basis: internal
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.on('error', (error) => console.log(error.code));
  source.on('close', () => console.log('close'));
  source.push(null);
  source.push('late');
  console.log('push returned');
  process.nextTick(() => console.log('tick'));
expect:
  node@18+: [push returned, ERR_STREAM_PUSH_AFTER_EOF, close, tick]
