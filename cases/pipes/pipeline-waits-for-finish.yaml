title: The callback of pipeline waits until the destination has written everything
rules: [stream-pipes]
source: |
  const { Readable, Writable, pipeline } = require('node:stream');
  const sink = new Writable({
    write(chunk, encoding, done) {
      setImmediate(() => {
        console.log(`wrote ${chunk}`);
        done();
      });
    },
  });
  sink.on('finish', () => console.log('finish'));
  pipeline(Readable.from(['a', 'b']), sink, (error) => console.log('callback', Boolean(error)));
expect:
  node@18+: [wrote a, wrote b, finish, callback false]
