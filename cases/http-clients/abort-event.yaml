title: The abort method gives abort, error and close, after it has returned
rules: [http-client]
source: |
  const http = require('node:http');
  let request;
  const server = http.createServer(() => {
    request.abort();
    console.log('abort returned');
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false });
    for (const event of ['abort', 'error', 'close']) request.on(event, () => console.log(event));
  });
expect:
  node@18+: [abort returned, abort, error, close]
