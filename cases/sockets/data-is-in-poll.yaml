title: A socket's data event is followed by ticks, microtasks, immediates and then timers
rules: [socket-events, loop-phases, tick-drain]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => socket.end('x'));
  server.listen(0, '127.0.0.1', () => {
    net.connect(server.address().port, '127.0.0.1').on('data', () => {
      setTimeout(() => console.log('timer'));
      setImmediate(() => console.log('immediate'));
      queueMicrotask(() => console.log('microtask'));
      process.nextTick(() => console.log('tick'));
      server.close();
    });
  });
expect:
  node@18+: [tick, microtask, immediate, timer]
