title: The callback of a write to an idle socket runs in the context of that write
rules: [async-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const net = require('node:net');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const server = net.createServer((socket) => socket.resume());
  server.listen(0, '127.0.0.1', () => {
    const client = storage.run('A', () => net.connect(server.address().port, '127.0.0.1'));
    client.on('connect', () => storage.run('B', () => client.write('x', () => {
      report('written');
      client.end();
    })));
    client.on('close', () => server.close());
  });
expect:
  node@18+: [written in B]
