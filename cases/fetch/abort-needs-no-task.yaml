title: Aborting a pending fetch rejects it at once
rules: [fetch-tasks, abort-signals]
files:
  data.txt: |
    hello
source: |
  const controller = new AbortController();
  fetch('data.txt', { signal: controller.signal }).catch((error) => console.log(error.name));
  queueMicrotask(() => console.log('before'));
  controller.abort();
  queueMicrotask(() => console.log('after'));
expect:
  browser: [before, AbortError, after]
