title: When the client leaves within the body, the request is aborted, fails and closes
rules: [http-server]
basis: internal
source: |
  const http = require('node:http');
  let client;
  const server = http.createServer((request, response) => {
    for (const event of ['data', 'aborted', 'error', 'end', 'close']) {
      request.on(event, () => console.log(event));
    }
    response.on('close', () => console.log('response close'));
    request.on('data', () => client.destroy());
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    client = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST', agent: false }).on('error', () => {});
    client.write('x');
  });
expect:
  node@18+: [data, aborted, response close, error, close]
