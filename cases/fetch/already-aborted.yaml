title: A fetch with an aborted signal returns a promise that is already rejected
rules: [fetch-tasks, abort-signals]
files:
  data.txt: |
    hello
source: |
  fetch('data.txt', { signal: AbortSignal.abort('too late') }).catch((reason) => console.log(reason));
  queueMicrotask(() => console.log('microtask'));
expect:
  browser: [too late, microtask]
