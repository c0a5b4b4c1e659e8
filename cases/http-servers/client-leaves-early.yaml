title: When the client leaves, the response closes and never finishes
rules: [http-server]
source: |
  const http = require('node:http');
  let client;
  const server = http.createServer((request, response) => {
    response.on('finish', () => console.log('finish'));
    response.on('close', () => console.log('close', response.writableEnded));
    client.destroy();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    client = http.get({ host: '127.0.0.1', port: server.address().port, agent: false }).on('error', () => {});
  });
expect:
  node@18+: [close false]
