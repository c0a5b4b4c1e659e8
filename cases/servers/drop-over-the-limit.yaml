title: A connection over the limit gives drop in place of connection
rules: [server-events]
source: |
  const net = require('node:net');
  let first;
  const server = net.createServer((socket) => {
    console.log('connection');
    if (first) return socket.end();
    first = socket;
    net.connect(server.address().port, '127.0.0.1').resume().on('close', () => {
      first.end();
      server.close();
    });
  });
  server.maxConnections = 1;
  for (const event of ['drop', 'close']) server.on(event, () => console.log(event));
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [connection, drop, close]
