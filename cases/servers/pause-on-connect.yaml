title: With pauseOnConnect, a data listener hears nothing until the socket is resumed
rules: [server-events]
source: |
  const net = require('node:net');
  const server = net.createServer({ pauseOnConnect: true }, (socket) => {
    for (const event of ['data', 'end']) socket.on(event, () => console.log(event));
    setTimeout(() => {
      console.log('resuming');
      socket.resume();
    }, 2);
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').end('x'));
expect:
  node@18+: [resuming, data, end]
