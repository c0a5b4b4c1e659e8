title: A connection that closes within the body aborts the response, which never ends
rules: [http-client]
source: |
  const http = require('node:http');
  let connection;
  const server = http.createServer((request, response) => {
    connection = request.socket;
    response.write('x');
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
      for (const event of ['data', 'aborted', 'error', 'end', 'close']) {
        response.on(event, () => console.log(event));
      }
      response.on('data', () => connection.destroy());
    });
    for (const event of ['error', 'close']) request.on(event, () => console.log(`request ${event}`));
  });
expect:
  node@18+: [data, aborted, request close, error, close]
