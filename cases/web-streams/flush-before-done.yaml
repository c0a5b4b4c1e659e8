title: Closing a transform stream flushes it before its readable side is done
rules: [web-stream-pipes]
source: |
  const { readable, writable } = new TransformStream({
    async flush(controller) {
      await new Promise((resolve) => setTimeout(resolve));
      controller.enqueue('trailer');
    },
  });
  const reader = readable.getReader();
  reader.read().then(({ value }) => console.log(value));
  reader.read().then(({ done }) => console.log('done', done));
  writable.close().then(() => console.log('close fulfilled'));
expect:
  browser: [trailer, done true, close fulfilled]
  node@18+: [trailer, done true, close fulfilled]
