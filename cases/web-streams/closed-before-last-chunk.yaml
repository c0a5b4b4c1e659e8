title: Reading the last queued chunk fulfils closed before that read
rules: [web-stream-reads]
source: |
  const reader = new ReadableStream({
    start(controller) {
      controller.enqueue('a');
      controller.close();
    },
  }).getReader();
  reader.closed.then(() => console.log('closed'));
  setTimeout(() => {
    console.log('reading');
    reader.read().then(({ value }) => console.log(value));
  });
expect:
  browser: [reading, closed, a]
  node@18+: [reading, closed, a]
