title: Removing the last readable listener lets a data listener have the stream
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  const ignore = () => {};
  source.on('readable', ignore);
  source.on('data', () => console.log('data'));
  source.push('a');
  setImmediate(() => {
    source.off('readable', ignore);
    console.log('removed');
    setImmediate(() => console.log('immediate'));
  });
expect:
  node@18+: [removed, data, immediate]
