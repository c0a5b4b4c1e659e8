title: Every event of a client socket comes in the context that connected it
rules: [handle-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const net = require('node:net');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const server = net.createServer((socket) => socket.end('x'));
  server.listen(0, '127.0.0.1', () => {
    const client = storage.run('A', () => net.connect(server.address().port, '127.0.0.1'));
    for (const event of ['connect', 'data', 'end', 'close']) client.on(event, () => report(event));
    client.on('close', () => server.close());
  });
expect:
  node@18+: [connect in A, data in A, end in A, close in A]
