title: A request that was filled before it had a socket emits drain later
rules: [http-client]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    request.resume().on('end', () => response.end());
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST', agent: false });
    console.log(request.write(Buffer.alloc(70_000)));
    for (const event of ['socket', 'response']) request.on(event, () => console.log(event));
    request.once('drain', () => {
      console.log('drain');
      request.end();
    });
    request.on('response', (response) => response.resume());
  });
expect:
  node@18+: [false, socket, drain, response]
