title: A push made inside the read method is not emitted until that method returns
rules: [readable-streams]
basis: internal
source: |
  const { Readable } = require('node:stream');
  const chunks = ['a', null];
  const source = new Readable({
    read() {
      const chunk = chunks.shift();
      this.push(chunk);
      console.log(`pushed ${chunk}`);
    },
  });
  source.on('data', (chunk) => console.log(`data ${chunk}`));
expect:
  node@18+: [pushed a, pushed null, data a]
