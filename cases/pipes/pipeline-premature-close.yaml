title: A destination that closes early fails the pipeline and destroys the source
rules: [stream-pipes, stream-destroy]
source: |
  const { PassThrough, pipeline } = require('node:stream');
  const source = new PassThrough();
  const sink = new PassThrough();
  sink.on('close', () => console.log('sink close'));
  pipeline(source, sink, (error) => console.log(error.code, source.destroyed));
  setImmediate(() => sink.destroy());
expect:
  node@18+: [sink close, ERR_STREAM_PREMATURE_CLOSE true]
