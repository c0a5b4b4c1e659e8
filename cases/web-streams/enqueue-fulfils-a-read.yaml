title: Enqueuing fulfils the oldest waiting read inside the call
rules: [web-stream-reads, promise-jobs]
source: |
  let controller;
  const reader = new ReadableStream({ start: (given) => void (controller = given) }).getReader();
  for (const name of ['first', 'second']) reader.read().then(({ value }) => console.log(`${name} ${value}`));
  controller.enqueue('a');
  queueMicrotask(() => console.log('microtask'));
  controller.enqueue('b');
expect:
  browser: [first a, microtask, second b]
  node@18+: [first a, microtask, second b]
