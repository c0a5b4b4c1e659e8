title: Closing a stream fulfils the reader's closed promise before its waiting reads
rules: [web-stream-reads]
source: |
  let controller;
  const reader = new ReadableStream({ start: (given) => void (controller = given) }).getReader();
  reader.read().then(({ done }) => console.log('read', done));
  reader.closed.then(() => console.log('closed'));
  controller.close();
expect:
  browser: [closed, read true]
  node@18+: [closed, read true]
