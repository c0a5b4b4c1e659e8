title: The continue event comes before the response, and lets the body go
rules: [http-client]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    request.resume().on('end', () => response.end());
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const headers = { expect: '100-continue' };
    const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST', headers, agent: false });
    for (const event of ['continue', 'response']) request.on(event, () => console.log(event));
    request.on('continue', () => request.end('x'));
    request.on('response', (response) => response.resume());
  });
expect:
  node@18+: [continue, response]
