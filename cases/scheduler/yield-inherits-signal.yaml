title: Aborting a task's signal rejects its waiting continuation
rules: [scheduler-priority, abort-signals]
source: |
  const controller = new AbortController();
  scheduler.postTask(() => {
    scheduler.yield().then(() => console.log('resumed'), (error) => console.log(error.name));
    scheduler.postTask(() => {
      controller.abort();
      queueMicrotask(() => console.log('microtask'));
    }, { priority: 'user-blocking' });
  }, { signal: controller.signal });
expect:
  browser: [AbortError, microtask]
