title: A request that is destroyed while it waits for the response emits error and close
rules: [http-client]
source: |
  const http = require('node:http');
  let request;
  const server = http.createServer(() => {
    request.destroy();
    console.log('destroy returned');
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false });
    for (const event of ['response', 'close']) request.on(event, () => console.log(event));
    request.on('error', (error) => console.log(error.code));
  });
expect:
  node@18+: [destroy returned, ECONNRESET, close]
