title: A request finishes once it has been handed to the connected socket
rules: [http-client]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    request.resume().on('end', () => response.end());
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST', agent: false });
    request.on('socket', (socket) => socket.on('connect', () => console.log('connect')));
    request.on('response', (response) => response.resume());
    for (const event of ['finish', 'response']) request.on(event, () => console.log(event));
    request.end('x');
  });
expect:
  node@18+: [connect, finish, response]
