title: queueMicrotask, then and await take turns in one queue
rules: [promise-jobs, await, microtask-checkpoint]
source: |
  queueMicrotask(() => {
    console.log('queued 1');
    queueMicrotask(() => console.log('queued 2'));
  });
  (async () => {
    await null;
    console.log('await 1');
    await null;
    console.log('await 2');
  })();
  Promise.resolve().then(() => console.log('then 1')).then(() => console.log('then 2'));
expect:
  browser: [queued 1, await 1, then 1, queued 2, await 2, then 2]
