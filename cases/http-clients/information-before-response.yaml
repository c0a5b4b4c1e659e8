title: Each informational status is an event of its own, before the response
rules: [http-client]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    response.writeProcessing();
    response.writeEarlyHints({ link: '</a.css>; rel=preload' });
    response.end();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => response.resume());
    for (const event of ['information', 'response']) {
      request.on(event, ({ statusCode }) => console.log(`${event} ${statusCode}`));
    }
  });
expect:
  node@18+: [information 102, information 103, response 200]
