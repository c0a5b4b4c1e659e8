title: Two requests that a server has open at once each keep their own store
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const http = require('node:http');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const waiting = [];
  const server = http.createServer((request, response) => storage.run(request.url, async () => {
    await new Promise((resolve) => {
      if (waiting.push(resolve) === 1) get('/second');
      else waiting.forEach((release) => release());
    });
    report(request.url);
    response.end();
    if (request.url === '/second') server.close();
  }));
  const get = (path) => http.get({ host: '127.0.0.1', port: server.address().port, path, agent: false }, (reply) => reply.resume());
  server.listen(0, '127.0.0.1', () => get('/first'));
expect:
  node@18+: [/first in /first, /second in /second]
