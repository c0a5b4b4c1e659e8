title: Two compressions finish in either order
rules: [zlib-streams, thread-pool]
source: |
  const zlib = require('node:zlib');
  zlib.deflateRaw('first', () => console.log('first'));
  zlib.deflateRaw('second', () => console.log('second'));
expect:
  node@18+:
    any_of:
      - [first, second]
      - [second, first]
