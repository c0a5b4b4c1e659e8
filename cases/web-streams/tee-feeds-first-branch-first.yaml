title: A tee gives each chunk to its first branch before its second
rules: [web-stream-reads]
source: |
  const [left, right] = new ReadableStream({ pull: (controller) => controller.enqueue('a') }).tee();
  right.getReader().read().then(() => console.log('right'));
  left.getReader().read().then(() => console.log('left'));
expect:
  browser: [left, right]
  node@18+: [left, right]
