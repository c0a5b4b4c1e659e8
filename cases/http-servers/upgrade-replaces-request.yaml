title: An upgrade listener is called in place of request, and gets the socket's later data
rules: [http-server]
source: |
  const http = require('node:http');
  const net = require('node:net');
  let client;
  const server = http.createServer(() => console.log('request'));
  server.on('upgrade', (request, socket) => {
    console.log('upgrade');
    for (const event of ['data', 'end']) socket.on(event, () => console.log(event));
    socket.on('end', () => socket.end());
    client.end('x');
    server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    client = net.connect(server.address().port, '127.0.0.1').resume();
    client.write('GET / HTTP/1.1\r\nHost: a\r\nConnection: upgrade\r\nUpgrade: echo\r\n\r\n');
  });
expect:
  node@18+: [upgrade, data, end]
