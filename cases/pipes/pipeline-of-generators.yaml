title: Generators in a pipeline hand on one item at a time
rules: [stream-pipes]
source: |
  const { pipeline } = require('node:stream');
  pipeline(
    async function* () {
      for (const item of 'ab') {
        console.log(`yield ${item}`);
        yield item;
      }
    },
    async (items) => {
      for await (const item of items) console.log(`got ${item}`);
      return 'result';
    },
    (error, value) => console.log(`callback ${value}`),
  );
expect:
  node@18+: [yield a, got a, yield b, got b, callback result]
