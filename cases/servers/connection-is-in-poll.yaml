title: A connection event is followed by ticks, microtasks, immediates and then timers
rules: [server-events, loop-phases, tick-drain]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => {
    setTimeout(() => console.log('timer'));
    setImmediate(() => console.log('immediate'));
    queueMicrotask(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
    socket.end();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
expect:
  node@18+: [tick, microtask, immediate, timer]
