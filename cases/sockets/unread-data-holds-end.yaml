title: A socket whose data is not read emits neither end nor close
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => socket.end('x'));
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1');
    for (const event of ['end', 'close']) client.on(event, () => console.log(event));
    client.once('readable', () => setTimeout(() => {
      console.log('reading');
      client.resume();
      server.close();
    }, 2));
  });
expect:
  node@18+: [reading, end, close]
