title: An attempt's timeout is a timer, so connectionAttemptTimeout comes before a connection that is waiting in poll
notes: The attempt starts in the check phase, and the loop is then held up for longer than its timeout.
rules: [socket-events, loop-phases]
basis: internal
source: |
  const net = require('node:net');
  const addresses = [{ address: '127.0.0.1', family: 4 }, { address: '::1', family: 6 }];
  const lookup = (host, options, done) => setImmediate(() => {
    done(null, addresses);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40);
  });
  const server = net.createServer((socket) => socket.destroy());
  server.listen(0, '127.0.0.1', () => {
    const { port } = server.address();
    const client = net.connect({ host: 'localhost', port, lookup, autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 10 });
    for (const event of ['connectionAttempt', 'connectionAttemptTimeout', 'connect']) client.on(event, () => console.log(event));
    // This ends the client before it tries the second address.
    for (const event of ['connectionAttemptTimeout', 'connect']) client.on(event, () => client.destroy());
    client.on('close', () => server.close());
  });
expect:
  node@22+: [connectionAttempt, connectionAttemptTimeout]
  node@20.12-20.x: [connectionAttempt, connectionAttemptTimeout]
