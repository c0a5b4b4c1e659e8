title: A kept socket goes back to its agent after the response's end, with the request's close
rules: [http-client]
basis: internal
source: |
  const http = require('node:http');
  const agent = new http.Agent({ keepAlive: true });
  agent.on('free', () => {
    console.log('free');
    agent.destroy();
    server.close();
  });
  const server = http.createServer((request, response) => response.end('x'));
  server.listen(0, '127.0.0.1', () => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, agent }, (response) => {
      for (const event of ['end', 'close']) response.on(event, () => console.log(`response ${event}`));
      response.resume();
    });
    request.on('close', () => console.log('request close'));
  });
expect:
  node@18+: [response end, request close, free, response close]
