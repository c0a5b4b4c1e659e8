title: A transform stream transforms nothing until its readable side is read
rules: [web-stream-pipes]
source: |
  const { readable, writable } = new TransformStream({
    transform(chunk, controller) {
      console.log('transform');
      controller.enqueue(chunk);
    },
  });
  writable.getWriter().write('a').then(() => console.log('written'));
  setTimeout(() => {
    console.log('reading');
    readable.getReader().read().then(() => console.log('read'));
  });
expect:
  browser: [reading, transform, read, written]
  node@18+: [reading, transform, read, written]
