title: Connecting takes the loop, and its event is followed by ticks, microtasks and immediates
rules: [socket-events, loop-phases, tick-drain]
source: |
  const net = require('node:net');
  const server = net.createServer((socket) => socket.end());
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1').resume();
    queueMicrotask(() => console.log('early microtask'));
    client.on('connect', () => {
      console.log('connect');
      setImmediate(() => console.log('immediate'));
      queueMicrotask(() => console.log('microtask'));
      process.nextTick(() => console.log('tick'));
    });
    client.on('close', () => server.close());
  });
expect:
  node@18+: [early microtask, connect, tick, microtask, immediate]
