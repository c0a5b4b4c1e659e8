title: An unreferenced server does not keep the process alive, and emits no close
rules: [server-events, process-exit]
source: |
  const net = require('node:net');
  const server = net.createServer();
  server.on('close', () => console.log('close'));
  for (const event of ['beforeExit', 'exit']) process.on(event, () => console.log(event));
  server.listen(0, '127.0.0.1', () => server.unref());
expect:
  node@18+: [beforeExit, exit]
