title: A write after end calls back with an error, and then emits it
rules: [writable-streams, stream-destroy]
source: |
  const { Writable } = require('node:stream');
  const sink = new Writable({ write() {} });
  sink.on('error', (error) => console.log(`error ${error.code}`));
  sink.end('a');
  sink.write('b', (error) => console.log(`callback ${error.code}`));
  console.log('write returned');
expect:
  node@18+: [write returned, callback ERR_STREAM_WRITE_AFTER_END, error ERR_STREAM_WRITE_AFTER_END]
