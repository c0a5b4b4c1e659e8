title: Corked writes reach writev together, inside the last uncork
rules: [writable-streams]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({
    writev(chunks, done) {
      console.log(`writev of ${chunks.length}`);
      done();
    },
  });
  sink.cork();
  sink.cork();
  sink.write('a');
  sink.write('b');
  sink.uncork();
  console.log('uncorked once');
  sink.uncork();
  console.log('uncorked twice');
expect:
  node@18+: [uncorked once, writev of 2, uncorked twice]
