title: Closing a server that never listened calls back later, with an error
rules: [server-events]
source: |
  const net = require('node:net');
  net.createServer().close((error) => console.log(error.code));
  console.log('close returned');
expect:
  node@18+: [close returned, ERR_SERVER_NOT_RUNNING]
