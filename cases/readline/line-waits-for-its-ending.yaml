title: A line that is split over two chunks is emitted once, with the second
rules: [readline]
source: |
  const readline = require('node:readline');
  const { PassThrough } = require('node:stream');
  const input = new PassThrough();
  readline.createInterface({ input }).on('line', (line) => console.log(line));
  input.write('a');
  setImmediate(() => {
    console.log('second chunk');
    input.write('b\n');
  });
expect:
  node@18+: [second chunk, ab]
