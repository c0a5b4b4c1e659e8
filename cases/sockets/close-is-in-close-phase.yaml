title: A destroyed socket emits close in the close phase, between immediates and timers
rules: [close-callbacks, socket-events, loop-phases]
basis: documented
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    socket.on('close', () => console.log('close'));
    socket.destroy();
    setTimeout(() => console.log('timer'));
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => console.log('tick'));
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [tick, immediate, close, timer]
