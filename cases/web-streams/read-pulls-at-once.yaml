title: With a high-water mark of zero, a started stream pulls inside the call of read
rules: [web-stream-reads]
source: |
  const stream = new ReadableStream({
    pull(controller) {
      console.log('pull');
      controller.enqueue('a');
    },
  }, { highWaterMark: 0 });
  setTimeout(() => {
    console.log('reading');
    stream.getReader().read().then(({ value }) => console.log(value));
    console.log('read returned');
  });
expect:
  browser: [reading, pull, read returned, a]
  node@18+: [reading, pull, read returned, a]
