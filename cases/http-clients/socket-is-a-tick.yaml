title: A new request gets its socket from a tick, while that is still connecting
rules: [http-client]
basis: internal
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => response.end());
  server.listen(0, '127.0.0.1', () => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
      response.resume();
      server.close();
    });
    request.on('socket', (socket) => console.log('socket', socket.connecting));
    console.log('get returned');
    queueMicrotask(() => console.log('microtask'));
  });
expect:
  node@18+: [get returned, socket true, microtask]
