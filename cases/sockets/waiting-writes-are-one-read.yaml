title: Writes that wait for a paused socket arrive as one read
rules: [socket-polling]
source: |
  const net = require('node:net');
  let client;
  const server = net.createServer({ pauseOnConnect: true }, (socket) => {
    socket.on('data', (data) => console.log(String(data)));
    client.write('a', () => client.end('b', () => socket.resume()));
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    client = net.connect(server.address().port, '127.0.0.1').resume();
  });
expect:
  node@18+: [ab]
