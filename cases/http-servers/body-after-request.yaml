title: The body of a request comes after the request event, and close after its end
rules: [http-server]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    for (const event of ['data', 'end', 'close']) request.on(event, () => console.log(event));
    request.on('close', () => response.end());
    console.log('request');
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST', agent: false }, (reply) => reply.resume()).end('x');
  });
expect:
  node@18+: [request, data, end, close]
