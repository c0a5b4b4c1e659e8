title: Aborting the signal of a request gives an AbortError and then close
rules: [http-client]
source: |
  const http = require('node:http');
  const controller = new AbortController();
  const server = http.createServer(() => {
    controller.abort();
    console.log('abort returned');
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false, signal: controller.signal });
    request.on('error', (error) => console.log(error.name));
    request.on('close', () => console.log('close'));
  });
expect:
  node@18+: [abort returned, AbortError, close]
