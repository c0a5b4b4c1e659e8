title: Aborting a scheduler task rejects its promise at once, ahead of the abort event
rules: [scheduler-priority, abort-signals]
source: |
  const controller = new AbortController();
  const { signal } = controller;
  signal.onabort = () => queueMicrotask(() => console.log('queued by listener'));
  scheduler.postTask(() => console.log('task'), { signal }).catch((error) => console.log(error.name));
  queueMicrotask(() => console.log('before'));
  controller.abort();
expect:
  browser: [before, AbortError, queued by listener]
