title: A readable stream starts inside its constructor, and pulls in a microtask
rules: [web-stream-reads]
source: |
  new ReadableStream({ start: () => console.log('start'), pull: () => console.log('pull') });
  console.log('constructed');
  setTimeout(() => console.log('timer'));
expect:
  browser: [start, constructed, pull, timer]
  node@18+: [start, constructed, pull, timer]
