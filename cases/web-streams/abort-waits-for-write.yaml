title: Aborting waits for the write in progress, and drops those behind it
rules: [web-stream-writes]
source: |
  const writer = new WritableStream({
    async write(chunk) {
      await null;
      writer.abort().then(() => console.log('abort fulfilled'));
      await new Promise((resolve) => setTimeout(resolve));
      console.log(`wrote ${chunk}`);
    },
    abort: () => console.log('sink abort'),
  }).getWriter();
  writer.write('a').then(() => console.log('a fulfilled'));
  writer.write('b').catch(() => console.log('b rejected'));
expect:
  browser: [wrote a, sink abort, a fulfilled, b rejected, abort fulfilled]
  node@18+: [wrote a, sink abort, a fulfilled, b rejected, abort fulfilled]
