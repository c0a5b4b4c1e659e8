title: A full writer is ready again just after the write that filled it has fulfilled
rules: [web-stream-writes]
source: |
  const writer = new WritableStream({ write: () => new Promise((resolve) => setTimeout(resolve)) }).getWriter();
  const written = writer.write('a');
  writer.ready.then(() => console.log('ready'));
  written.then(() => console.log('written'));
expect:
  browser: [written, ready]
  node@18+: [written, ready]
