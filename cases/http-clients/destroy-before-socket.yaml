title: A request that is destroyed before it has a socket emits error and close, and no socket
rules: [http-client]
source: |
  const http = require('node:http');
  const server = http.createServer();
  server.listen(0, '127.0.0.1', () => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false });
    for (const event of ['socket', 'close']) request.on(event, () => console.log(event));
    request.on('error', (error) => console.log(error.code));
    request.on('close', () => server.close());
    request.destroy();
    console.log('destroy returned');
  });
expect:
  node@18+: [destroy returned, ECONNRESET, close]
