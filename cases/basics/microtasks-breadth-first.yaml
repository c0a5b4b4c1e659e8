title: A microtask queued by a microtask goes behind those already waiting
rules: [promise-jobs]
source: |
  queueMicrotask(() => {
    console.log('A');
    queueMicrotask(() => console.log('child of A'));
  });
  queueMicrotask(() => {
    console.log('B');
    queueMicrotask(() => console.log('child of B'));
  });
expect:
  browser: [A, B, child of A, child of B]
  node@18+: [A, B, child of A, child of B]
