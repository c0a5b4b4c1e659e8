title: A response whose write returned false emits drain later, and finish only after end
rules: [http-server]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    server.close();
    response.on('finish', () => console.log('finish'));
    response.on('drain', () => {
      console.log('drain');
      response.end();
    });
    const hasRoom = response.write(Buffer.alloc(response.writableHighWaterMark));
    console.log(`write returned ${hasRoom}`);
    if (hasRoom) response.end();
  });
  server.listen(0, '127.0.0.1', () => {
    http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => response.resume());
  });
expect:
  node@18+: [write returned false, drain, finish]
