title: An external classic script holds back the scripts after it
rules: [script-order]
files:
  external.js: |
    console.log('external');
    queueMicrotask(() => console.log('microtask'));
page: |
  <script>console.log('before');</script>
  <script src="external.js"></script>
  <script>console.log('after');</script>
expect:
  browser: [before, external, microtask, after]
