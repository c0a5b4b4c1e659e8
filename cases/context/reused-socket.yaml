title: A request on a reused socket gets its own context, not that of the socket's first user
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const http = require('node:http');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const server = http.createServer((request, response) => response.end());
  server.listen(0, '127.0.0.1', () => {
    for (const name of 'AB') {
      storage.run(name, () => http.get({ host: '127.0.0.1', port: server.address().port, agent }, (response) => {
        report('response');
        response.resume();
        if (name === 'B') response.on('end', () => {
          agent.destroy();
          server.close();
        });
      }));
    }
  });
expect:
  node@18+: [response in A, response in B]
