title: A request event is followed by ticks, microtasks, immediates and then timers
rules: [http-server, tick-drain, loop-phases]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => {
    setTimeout(() => console.log('timer'));
    setImmediate(() => console.log('immediate'));
    queueMicrotask(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
    response.end();
    server.close();
  });
  server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (reply) => reply.resume()));
expect:
  node@18+: [tick, microtask, immediate, timer]
