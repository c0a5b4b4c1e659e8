title: A data listener starts the flow in a tick, not at once
rules: [readable-streams, stream-ticks]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  source.push('a');
  process.nextTick(() => console.log('earlier tick'));
  source.on('data', (chunk) => console.log(`data ${chunk}`));
  process.nextTick(() => console.log('later tick'));
  console.log('flowing', source.readableFlowing);
expect:
  node@18+: [flowing true, earlier tick, data a, later tick]
