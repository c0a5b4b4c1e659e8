title: A server's connection event comes in the context of listen
rules: [handle-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const net = require('node:net');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  const server = storage.run('maker', () => net.createServer((socket) => {
    report('connection');
    socket.end();
    server.close();
  }));
  storage.run('A', () => server.listen(0, '127.0.0.1'));
  server.on('listening', () => {
    report('listening');
    storage.run('client', () => net.connect(server.address().port, '127.0.0.1').resume());
  });
expect:
  node@18+: [listening in A, connection in A]
