title: Listening on a numeric address takes two ticks, and no turn of the loop
rules: [server-events]
basis: internal
source: |
  const net = require('node:net');
  const server = net.createServer();
  server.listen(0, '127.0.0.1', () => {
    console.log('listening');
    server.close();
  });
  process.nextTick(() => console.log('tick'));
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [tick, listening, microtask]
