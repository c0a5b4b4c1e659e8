title: An error in the destination cancels the source before the pipe rejects
rules: [web-stream-pipes]
source: |
  const source = new ReadableStream({
    start: (controller) => controller.enqueue('a'),
    async cancel(reason) {
      await new Promise((resolve) => setTimeout(resolve));
      console.log(`cancelled by ${reason.message}`);
    },
  });
  source.pipeTo(new WritableStream({ write: () => Promise.reject(new Error('boom')) })).catch(() => console.log('pipe rejected'));
expect:
  browser: [cancelled by boom, pipe rejected]
  node@18+: [cancelled by boom, pipe rejected]
