title: Nothing is pulled until the promise from start has fulfilled
rules: [web-stream-reads]
source: |
  const stream = new ReadableStream({
    async start() {
      await new Promise((resolve) => setTimeout(resolve));
      console.log('started');
    },
    pull: (controller) => {
      console.log('pull');
      controller.close();
    },
  });
  stream.getReader().read();
expect:
  browser: [started, pull]
  node@18+: [started, pull]
