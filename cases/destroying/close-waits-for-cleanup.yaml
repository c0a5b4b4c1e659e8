title: Error and close wait for the destroy method to call back
rules: [stream-destroy]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({
    destroy(error, done) {
      console.log('cleaning up');
      setImmediate(() => {
        console.log('cleaned up');
        done(error);
      });
    },
  });
  for (const event of ['error', 'close']) source.on(event, () => console.log(event));
  source.destroy(new Error('boom'));
  console.log('destroy returned');
expect:
  node@18+: [cleaning up, destroy returned, cleaned up, error, close]
