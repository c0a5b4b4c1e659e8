title: Promise reactions and queueMicrotask callbacks share one queue
rules: [promise-jobs]
source: |
  Promise.resolve().then(() => console.log('then 1'));
  queueMicrotask(() => console.log('queued 1'));
  Promise.resolve().then(() => console.log('then 2'));
  queueMicrotask(() => console.log('queued 2'));
expect:
  browser: [then 1, queued 1, then 2, queued 2]
  node@18+: [then 1, queued 1, then 2, queued 2]
