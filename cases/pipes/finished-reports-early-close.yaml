title: The finished function reports a stream that is destroyed before its end
rules: [stream-pipes, stream-destroy]
source: |
  const { Readable, finished } = require('node:stream');
  const source = new Readable({ read() {} });
  finished(source, (error) => console.log(error.code));
  source.destroy();
  console.log('destroy returned');
expect:
  node@18+: [destroy returned, ERR_STREAM_PREMATURE_CLOSE]
