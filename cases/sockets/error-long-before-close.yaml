title: A socket destroyed with an error emits it from a tick, and close only after immediates
rules: [socket-events, close-callbacks]
basis: internal
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    socket.on('error', () => console.log('error'));
    socket.on('close', (hadError) => console.log('close', hadError));
    socket.destroy(new Error('boom'));
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => console.log('tick'));
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [error, tick, immediate, close true]
