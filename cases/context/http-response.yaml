title: The response to a request comes in the context that made the request
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const http = require('node:http');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const server = http.createServer((request, response) => response.end('x'));
  server.listen(0, '127.0.0.1', () => storage.run('A', () => {
    http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
      report('response');
      for (const event of ['data', 'end']) response.on(event, () => report(event));
      server.close();
    });
  }));
expect:
  node@18+: [response in A, data in A, end in A]
