title: A half-open socket can reply after its peer has ended
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer({ allowHalfOpen: true }, (socket) => {
    socket.resume().on('end', () => setImmediate(() => {
      console.log('replying');
      socket.end('x');
    }));
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1').end();
    for (const event of ['data', 'end', 'close']) client.on(event, () => console.log(event));
  });
expect:
  node@18+: [replying, data, end, close]
