title: The result of a queueMicrotask callback is ignored, even if it is a thenable
rules: [promise-jobs]
source: |
  queueMicrotask(() => ({ then: () => console.log('adopted by queueMicrotask') }));
  Promise.resolve().then(() => ({ then: () => console.log('adopted by then') }));
expect:
  browser: [adopted by then]
  node@18+: [adopted by then]
