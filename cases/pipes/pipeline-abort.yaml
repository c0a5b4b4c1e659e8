title: Aborting a pipeline destroys its streams, and then rejects its promise
rules: [stream-pipes, stream-destroy]
source: |
  const { PassThrough } = require('node:stream');
  const { pipeline } = require('node:stream/promises');
  const controller = new AbortController();
  const sink = new PassThrough();
  pipeline(new PassThrough(), sink, { signal: controller.signal }).catch((error) => {
    console.log(error.name, sink.destroyed);
  });
  controller.abort();
  console.log('abort returned');
expect:
  node@18+: [abort returned, AbortError true]
