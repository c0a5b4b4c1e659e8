title: Responses to pipelined requests finish in the order of the requests
rules: [http-server]
source: |
  const http = require('node:http');
  const net = require('node:net');
  let first;
  const server = http.createServer((request, response) => {
    console.log(`request ${request.url}`);
    response.on('finish', () => console.log(`finish ${request.url}`));
    if (request.url === '/1') {
      first = response;
      return;
    }
    response.end();
    setImmediate(() => first.end());
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1').resume();
    client.write('GET /1 HTTP/1.1\r\nHost: a\r\n\r\nGET /2 HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
  });
expect:
  node@18+: [request /1, request /2, finish /1, finish /2]
