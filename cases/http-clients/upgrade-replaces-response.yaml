title: An upgrade is emitted in place of the response, and the request closes straight after
rules: [http-client]
basis: internal
source: |
  const http = require('node:http');
  const server = http.createServer().on('upgrade', (request, socket) => {
    socket.end('HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: echo\r\n\r\n');
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const headers = { connection: 'upgrade', upgrade: 'echo' };
    const request = http.get({ host: '127.0.0.1', port: server.address().port, headers, agent: false });
    for (const event of ['response', 'upgrade', 'close']) request.on(event, () => console.log(event));
    request.on('upgrade', (response, socket) => {
      process.nextTick(() => console.log('tick'));
      socket.resume();
    });
  });
expect:
  node@18+: [upgrade, close, tick]
