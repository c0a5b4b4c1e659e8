title: A server accepts one connection in each turn of the loop
rules: [socket-polling, loop-phases]
source: |
  const net = require('node:net');
  let accepted = 0;
  const server = net.createServer((socket) => {
    const number = ++accepted;
    console.log('connection', number);
    setImmediate(() => console.log('immediate', number));
    socket.destroy();
    if (number === 2) server.close();
  });
  server.listen(0, '127.0.0.1', () => {
    for (let n = 0; n < 2; n++) net.connect(server.address().port, '127.0.0.1').unref();
  });
expect:
  node@20+: [connection 1, immediate 1, connection 2, immediate 2]
