title: A write to an idle, started stream reaches the sink inside the call
rules: [web-stream-writes]
source: |
  const writer = new WritableStream({ write: () => console.log('write') }).getWriter();
  setTimeout(() => {
    writer.write('a');
    console.log('write returned');
  });
expect:
  browser: [write, write returned]
  node@18+: [write, write returned]
