title: Loading a built-in module inside a callback runs none of its microtasks
rules: [run-to-completion]
source: |
  setTimeout(() => {
    queueMicrotask(() => console.log('microtask'));
    require('node:zlib');
    console.log('require returned');
  });
expect:
  node@18+: [require returned, microtask]
