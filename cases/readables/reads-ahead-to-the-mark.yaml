title: A stream that nobody drains reads ahead to its high-water mark within the ticks
rules: [readable-streams]
basis: internal
source: |
  const { Readable } = require('node:stream');
  let count = 0;
  const source = new Readable({
    objectMode: true,
    highWaterMark: 3,
    read() {
      console.log(`read ${++count}`);
      this.push(count);
    },
  });
  source.read(0);
  console.log('script');
  queueMicrotask(() => console.log('microtask'));
expect:
  node@18+: [read 1, script, read 2, read 3, microtask]
