title: Chunks that queue behind a slow write go to writev as one batch
rules: [writable-streams]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({
    write(chunk, encoding, done) {
      console.log(`write ${chunk}`);
      setImmediate(done);
    },
    writev(chunks, done) {
      console.log(`writev ${chunks.map(({ chunk }) => chunk).join('')}`);
      done();
    },
  });
  for (const chunk of 'abc') sink.write(chunk, () => console.log(`callback ${chunk}`));
expect:
  node@18+:
    before:
      - [write a, writev bc]
      - [writev bc, callback b]
      - [callback b, callback c]
      - [callback a, callback b]
