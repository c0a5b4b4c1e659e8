title: Nothing is read until the construct method has called back
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({
    construct(done) {
      console.log('construct');
      setImmediate(() => {
        console.log('constructed');
        done();
      });
    },
    read() {
      console.log('read');
      this.push(null);
    },
  });
  source.resume();
  console.log('script');
expect:
  node@18+: [script, construct, constructed, read]
