title: Reading a queued chunk gives a promise that is already fulfilled
rules: [web-stream-reads, promise-jobs]
source: |
  const stream = new ReadableStream({ start: (controller) => controller.enqueue('a') });
  stream.getReader().read().then(() => console.log('read'));
  queueMicrotask(() => console.log('microtask'));
expect:
  browser: [read, microtask]
  node@18+: [read, microtask]
