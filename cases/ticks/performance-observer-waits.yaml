title: A performance observer is called from a task, after the microtasks
rules: [promise-jobs]
notes: Performance Timeline queues a task to call the observers.
source: |
  const observer = new PerformanceObserver(() => {
    console.log('observer');
    observer.disconnect();
  });
  observer.observe({ type: 'mark' });
  performance.mark('start');
  queueMicrotask(() => console.log('microtask'));
expect:
  node@20+: [microtask, observer]
