title: Awaiting a settled promise is as quick as awaiting a plain value
rules: [await]
notes: >-
  Node 10 wraps the awaited promise in another, which costs two more microtasks. Discussed in
  https://github.com/nodejs/node/issues/24656
source: |
  (async () => { await Promise.resolve(); console.log('awaited promise'); })();
  (async () => { await 0; console.log('awaited value'); })();
expect:
  browser: [awaited promise, awaited value]
  node: [awaited promise, awaited value]
  node@10: [awaited value, awaited promise]
web_standard: [awaited promise, awaited value]
