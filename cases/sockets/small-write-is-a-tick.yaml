title: A small write to a connected socket calls back from a tick
rules: [socket-events]
basis: internal
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    socket.write('x', () => console.log('written'));
    process.nextTick(() => console.log('tick'));
    console.log('write returned');
    socket.end();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [write returned, written, tick]
