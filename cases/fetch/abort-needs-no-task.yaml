title: Aborting rejects a pending fetch after the abort event, without a task
rules: [fetch-tasks, abort-signals]
notes: >-
  The request has a signal of its own, which depends on the one given and so is aborted second.
files:
  data.txt: |
    hello
source: |
  const controller = new AbortController();
  fetch('data.txt', { signal: controller.signal }).catch((error) => console.log(error.name));
  controller.signal.onabort = () => queueMicrotask(() => console.log('queued by listener'));
  controller.abort();
  queueMicrotask(() => console.log('queued afterwards'));
expect:
  browser: [queued by listener, AbortError, queued afterwards]
