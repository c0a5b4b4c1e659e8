title: Two requests that a server has open at once each keep their own store
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const http = require('node:http');
  const net = require('node:net');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const waiting = [];
  const server = http.createServer((request, response) => storage.run(request.url, async () => {
    await new Promise((resolve) => {
      if (waiting.push(resolve) === 2) waiting.forEach((release) => release());
    });
    report(request.url);
    response.end();
  }));
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1').resume();
    client.write('GET /1 HTTP/1.1\r\nHost: a\r\n\r\nGET /2 HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
    client.on('close', () => server.close());
  });
expect:
  node@18+: [/1 in /1, /2 in /2]
