title: The stream that failed reports first, then the others in the pipeline's order
rules: [stream-pipes, stream-destroy]
basis: internal
source: |
  const { PassThrough, pipeline } = require('node:stream');
  const streams = { source: new PassThrough(), middle: new PassThrough(), sink: new PassThrough() };
  for (const [name, stream] of Object.entries(streams)) {
    for (const event of ['error', 'close']) stream.on(event, () => console.log(`${name} ${event}`));
  }
  pipeline(...Object.values(streams), () => console.log('callback'));
  streams.middle.destroy(new Error('boom'));
expect:
  node@18+: [middle error, middle close, source error, source close, sink error, sink close, callback]
