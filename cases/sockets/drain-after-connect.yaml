title: A socket that was filled while connecting emits drain after connect
rules: [socket-events]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => socket.resume());
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect({ host: '127.0.0.1', port: server.address().port, writableHighWaterMark: 1 });
    for (const event of ['connect', 'drain']) client.on(event, () => console.log(event));
    console.log(client.write('x'));
    client.on('drain', () => client.end()).on('close', () => server.close());
  });
expect:
  node@18+: [false, connect, drain]
