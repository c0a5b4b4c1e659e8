title: An error rejects the reader's closed promise before its waiting reads
rules: [web-stream-reads]
source: |
  let controller;
  const reader = new ReadableStream({ start: (given) => void (controller = given) }).getReader();
  reader.read().catch(() => console.log('read rejected'));
  reader.closed.catch(() => console.log('closed rejected'));
  controller.error(new Error('boom'));
expect:
  browser: [closed rejected, read rejected]
  node@18+: [closed rejected, read rejected]
