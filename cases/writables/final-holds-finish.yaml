title: The final method runs after the last write, and finish waits for it
rules: [writable-streams]
source: |
  const { Writable } = require('node:stream');
  const later = (line, done) => setImmediate(() => {
    console.log(line);
    done();
  });
  const sink = new Writable({
    write: (chunk, encoding, done) => later('written', done),
    final(done) {
      console.log('final');
      later('final done', done);
    },
  });
  sink.on('finish', () => console.log('finish'));
  sink.end('a');
expect:
  node@18+: [written, final, final done, finish]
