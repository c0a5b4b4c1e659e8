title: The destroy method is not called until the construct method has called back
rules: [stream-destroy]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({
    construct(done) {
      setImmediate(() => {
        console.log('constructed');
        done();
      });
    },
    destroy(error, done) {
      console.log('destroy method');
      done(error);
    },
  });
  source.on('close', () => console.log('close'));
  source.destroy();
expect:
  node@18+: [constructed, destroy method, close]
