title: A request emits socket, response, the response's data and end, and then close
rules: [http-client]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => response.end('x'));
  server.listen(0, '127.0.0.1', () => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false });
    for (const event of ['socket', 'response', 'close']) request.on(event, () => console.log(event));
    request.on('response', (response) => {
      for (const event of ['data', 'end']) response.on(event, () => console.log(`response ${event}`));
      server.close();
    });
  });
expect:
  node@18+: [socket, response, response data, response end, close]
