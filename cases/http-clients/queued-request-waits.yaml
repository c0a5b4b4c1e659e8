title: A request over the agent's limit gets its socket after the earlier response has ended
rules: [http-client]
source: |
  const http = require('node:http');
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const server = http.createServer((request, response) => response.end('x'));
  server.listen(0, '127.0.0.1', () => {
    for (const name of ['first', 'second']) {
      const request = http.get({ host: '127.0.0.1', port: server.address().port, agent }, (response) => {
        response.resume().on('end', () => {
          console.log(`${name} end`);
          if (name === 'first') return;
          agent.destroy();
          server.close();
        });
      });
      request.on('socket', () => console.log(`${name} socket`));
    }
  });
expect:
  node@18+: [first socket, first end, second socket, second end]
