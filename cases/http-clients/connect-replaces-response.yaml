title: A CONNECT request gives a connect event on each side, in place of request and response
rules: [http-client, http-server]
source: |
  const http = require('node:http');
  const server = http.createServer(() => console.log('request'));
  server.on('connect', (request, socket) => {
    console.log('server connect');
    socket.end('HTTP/1.1 200 OK\r\n\r\n');
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'CONNECT', path: '127.0.0.1:1', agent: false });
    for (const event of ['response', 'connect']) request.on(event, () => console.log(`client ${event}`));
    request.on('connect', (response, socket) => socket.resume()).end();
  });
expect:
  node@18+: [server connect, client connect]
