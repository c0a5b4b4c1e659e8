title: A readable stream does not end until its data has been consumed
rules: [readable-streams]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  for (const event of ['end', 'close']) source.on(event, () => console.log(event));
  source.push('a');
  source.push(null);
  setImmediate(() => {
    console.log('resuming');
    source.resume();
  });
expect:
  node@18+: [resuming, end, close]
