title: A request over the limit for its socket gives dropRequest in place of request
rules: [http-server]
source: |
  const http = require('node:http');
  const net = require('node:net');
  const server = http.createServer((request, response) => response.end());
  server.maxRequestsPerSocket = 1;
  for (const event of ['request', 'dropRequest']) server.on(event, () => console.log(event));
  server.on('dropRequest', () => server.close());
  server.listen(0, '127.0.0.1', () => {
    net.connect(server.address().port, '127.0.0.1').resume().end('GET / HTTP/1.1\r\nHost: a\r\n\r\n'.repeat(2));
  });
expect:
  node@18+: [request, dropRequest]
