title: The lookup event comes once a name is resolved, and before connect
rules: [socket-events]
source: |
  const net = require('node:net');
  const lookup = (name, options, done) => setImmediate(() => {
    console.log('resolved');
    done(null, '127.0.0.1', 4);
  });
  const server = net.createServer((socket) => socket.end());
  server.listen(0, '127.0.0.1', () => {
    const { port } = server.address();
    const client = net.connect({ port, host: 'localhost', lookup, autoSelectFamily: false }).resume();
    for (const event of ['lookup', 'connect']) client.on(event, () => console.log(event));
    client.on('close', () => server.close());
  });
expect:
  node@18+: [resolved, lookup, connect]
