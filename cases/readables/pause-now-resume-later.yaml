title: The pause event is synchronous, and the resume event takes a tick
rules: [readable-streams, stream-ticks]
source: |
  const { Readable } = require('node:stream');
  const source = new Readable({ read() {} });
  for (const event of ['pause', 'resume']) source.on(event, () => console.log(event));
  source.pause();
  console.log('pause returned');
  source.resume();
  console.log('resume returned');
  process.nextTick(() => console.log('tick'));
expect:
  node@18+: [pause, pause returned, resume returned, resume, tick]
