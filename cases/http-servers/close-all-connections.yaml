title: Closing all connections closes a response in progress without finishing it
rules: [http-server, server-events]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    for (const event of ['finish', 'close']) response.on(event, () => console.log(`response ${event}`));
    server.close();
    server.closeAllConnections();
    console.log('call returned');
  });
  server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port, agent: false }).on('error', () => {}));
expect:
  node@18+: [call returned, response close]
