title: An inserted external script runs in a task, then its microtasks, then its load event
rules: [script-order, microtask-checkpoint]
files:
  inserted.js: |
    queueMicrotask(() => console.log('its microtask'));
    console.log('inserted');
source: |
  const script = document.createElement('script');
  script.src = 'inserted.js';
  script.onload = () => console.log('script load');
  addEventListener('load', () => console.log('window load'));
  document.body.append(script);
  queueMicrotask(() => console.log('microtask'));
expect:
  browser: [microtask, inserted, its microtask, script load, window load]
