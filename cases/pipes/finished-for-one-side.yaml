title: The finished function can wait for the writable side alone
rules: [stream-pipes, duplex-streams]
source: |
  const { PassThrough, finished } = require('node:stream');
  const stream = new PassThrough();
  finished(stream, { readable: false }, () => console.log('writable side'));
  finished(stream, () => console.log('both sides'));
  stream.end('a');
  setImmediate(() => {
    console.log('resuming');
    stream.resume();
  });
expect:
  node@18+: [writable side, resuming, both sides]
