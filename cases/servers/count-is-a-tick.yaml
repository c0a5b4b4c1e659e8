title: The number of connections is reported from a tick
rules: [server-events]
basis: internal
source: |
  const net = require('node:net');
  net.createServer().getConnections((error, count) => console.log(`count ${count}`));
  process.nextTick(() => console.log('tick'));
  console.log('script');
expect:
  node@18+: [script, count 0, tick]
