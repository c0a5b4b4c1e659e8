title: Cancelling the web stream made from a Node stream destroys that stream
rules: [web-stream-reads, stream-destroy]
basis: documented
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.on('error', () => {});
  source.on('close', () => console.log('close'));
  Readable.toWeb(source).cancel();
  console.log('destroyed', source.destroyed);
expect:
  node@18+: [destroyed true, close]
