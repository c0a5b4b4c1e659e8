title: The microtasks of the last module script run before the page's load event
rules: [script-order, microtask-checkpoint]
module: true
files:
  library.js: ''
source: |
  import './library.js';
  addEventListener('load', () => console.log('load'));
  queueMicrotask(() => console.log('microtask'));
expect:
  browser: [microtask, load]
