title: A response event is followed by ticks, microtasks, immediates and then timers
rules: [http-client, tick-drain, loop-phases]
source: |
  const http = require('node:http');
  const server = http.createServer((request, response) => response.end());
  server.listen(0, '127.0.0.1', () => {
    http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (response) => {
      setTimeout(() => console.log('timer'));
      setImmediate(() => console.log('immediate'));
      queueMicrotask(() => console.log('microtask'));
      process.nextTick(() => console.log('tick'));
      response.resume();
      server.close();
    });
  });
expect:
  node@18+: [tick, microtask, immediate, timer]
