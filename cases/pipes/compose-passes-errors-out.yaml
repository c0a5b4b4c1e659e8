title: An error inside a composed stream destroys its parts before it closes
rules: [stream-pipes, duplex-streams]
source: |
  const { PassThrough, compose } = require('node:stream');
  const [first, second] = [new PassThrough(), new PassThrough()];
  const whole = compose(first, second);
  whole.on('error', (error) => console.log(error.message));
  whole.on('close', () => console.log('close', first.destroyed));
  second.destroy(new Error('boom'));
expect:
  node@18+: [boom, close true]
