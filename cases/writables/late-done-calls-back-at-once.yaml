title: A write that is done later calls back inside its done function
rules: [writable-streams]
basis: internal
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({
    write(chunk, encoding, done) {
      setImmediate(() => {
        done();
        console.log('done returned');
      });
    },
  });
  sink.write('a', () => console.log('callback'));
expect:
  node@18+: [callback, done returned]
