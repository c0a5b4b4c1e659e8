title: A port that is taken gives an error event, and neither listening nor close
rules: [server-events]
source: |
  const net = require('node:net');
  const server = net.createServer();
  server.listen(0, '127.0.0.1', () => {
    const second = net.createServer();
    for (const event of ['listening', 'close']) second.on(event, () => console.log(event));
    second.listen(server.address().port, '127.0.0.1');
    second.on('error', (error) => {
      console.log(error.code);
      server.close();
    });
    console.log('listen returned');
  });
expect:
  node@18+: [listen returned, EADDRINUSE]
