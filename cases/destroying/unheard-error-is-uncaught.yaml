title: An error with no listener is thrown from a tick, and close is never emitted
rules: [stream-destroy, uncaught-exceptions]
basis: internal
source: |
  const { Readable } = require('node:stream');
  process.on('uncaughtException', (error) => console.log(`uncaught ${error.message}`));
  const source = new Readable();
  source.on('close', () => console.log('close'));
  source.destroy(new Error('boom'));
  console.log('destroy returned');
  setImmediate(() => console.log('immediate'));
expect:
  node@18+: [destroy returned, uncaught boom, immediate]
