title: Leaving a for await loop over a web stream waits for the source to cancel
rules: [web-stream-reads, async-iteration]
source: |
  const stream = new ReadableStream({
    start: (controller) => controller.enqueue('a'),
    async cancel() {
      await new Promise((resolve) => setTimeout(resolve));
      console.log('cancelled');
    },
  });
  (async () => {
    for await (const chunk of stream) {
      console.log(chunk);
      break;
    }
    console.log('locked', stream.locked);
  })();
expect:
  browser: [a, cancelled, locked false]
  node@18+: [a, cancelled, locked false]
