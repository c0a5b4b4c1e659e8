title: The error of a refused connection comes in the context that connected
rules: [handle-context]
source: |
  const { AsyncLocalStorage } = require('node:async_hooks');
  const net = require('node:net');
  const storage = new AsyncLocalStorage();
  const report = (where) => console.log(`${where} in ${storage.getStore() ?? 'none'}`);
  // An open connection keeps the port from being given to anyone else.
  const server = net.createServer((socket) => {
    const port = socket.localPort;
    server.close();
    setImmediate(() => {
      const client = storage.run('A', () => net.connect(port, '127.0.0.1'));
      for (const event of ['error', 'close']) client.on(event, () => report(event));
      client.on('close', () => socket.end());
    });
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [error in A, close in A]
