title: A response that is not read does not end
rules: [http-client]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => response.end('x'));
  server.listen(0, '127.0.0.1', () => {
    http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
      for (const event of ['end', 'close']) response.on(event, () => console.log(event));
      setTimeout(() => {
        console.log('reading');
        response.resume();
      }, 2);
      server.close();
    });
  });
expect:
  node@18+: [reading, end, close]
