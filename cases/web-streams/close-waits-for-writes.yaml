title: The sink is closed after its writes, and close fulfils before closed
rules: [web-stream-writes]
source: |
  const writer = new WritableStream({
    async write() {
      await new Promise((resolve) => setTimeout(resolve));
      console.log('write done');
    },
    close: () => console.log('sink close'),
  }).getWriter();
  writer.closed.then(() => console.log('closed'));
  writer.write('a');
  writer.close().then(() => console.log('close fulfilled'));
expect:
  browser: [write done, sink close, close fulfilled, closed]
  node@18+: [write done, sink close, close fulfilled, closed]
