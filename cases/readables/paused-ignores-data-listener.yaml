title: A data listener does not restart a stream that was paused on purpose
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.push('a');
  source.pause();
  source.on('data', () => console.log('data'));
  setImmediate(() => {
    console.log('resuming');
    source.resume();
  });
expect:
  node@18+: [resuming, data]
