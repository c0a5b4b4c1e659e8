title: A write to a new writable stream reaches the sink in a microtask
rules: [web-stream-writes]
source: |
  const writer = new WritableStream({ start: () => console.log('start'), write: () => console.log('write') }).getWriter();
  writer.write('a').then(() => console.log('written'));
  console.log('write returned');
expect:
  browser: [start, write returned, write, written]
  node@18+: [start, write returned, write, written]
