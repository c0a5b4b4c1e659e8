title: A request keeps its body for a listener that is added after an await
rules: [http-server]
source: |
  const http = require('node:http');
  const server = http.createServer(async (request, response) => {
    await new Promise(setImmediate);
    console.log('listening');
    for (const event of ['data', 'end']) request.on(event, () => console.log(event));
    request.on('end', () => response.end());
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST', agent: false }, (reply) => reply.resume()).end('x');
  });
expect:
  node@18+: [listening, data, end]
