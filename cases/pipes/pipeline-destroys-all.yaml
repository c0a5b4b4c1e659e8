title: An error in the middle of a pipeline destroys both ends before the callback
rules: [stream-pipes, stream-destroy]
source: |
  const { PassThrough, Transform, pipeline } = require('node:stream');
  const source = new PassThrough();
  const middle = new Transform({ transform: (chunk, encoding, done) => done(new Error('boom')) });
  const sink = new PassThrough();
  pipeline(source, middle, sink, (error) => console.log(error.message, source.destroyed, sink.destroyed));
  source.write('a');
  console.log('script');
expect:
  node@18+: [script, boom true true]
