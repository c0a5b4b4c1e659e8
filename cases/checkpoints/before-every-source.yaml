title: Microtasks come before the work of every task source
rules: [microtask-checkpoint, task-sources]
source: |
  let first = true;
  function report(name) {
    if (first) console.log('first: ' + name);
    first = false;
  }
  setTimeout(() => report('timer'));
  requestAnimationFrame(() => report('frame'));
  onmessage = () => report('message');
  postMessage('', '*');
  addEventListener('DOMContentLoaded', () => report('DOMContentLoaded'));
  Promise.resolve().then().then().then(() => report('microtask'));
expect:
  browser: ['first: microtask']
