title: The document turns interactive before DOMContentLoaded, and complete before load
rules: [script-order, microtask-checkpoint]
source: |
  console.log(document.readyState);
  document.addEventListener('readystatechange', () => console.log(document.readyState));
  addEventListener('load', () => console.log('load'));
  document.addEventListener('DOMContentLoaded', () => {
    console.log('DOMContentLoaded');
    queueMicrotask(() => console.log('microtask'));
  });
expect:
  browser: [loading, interactive, DOMContentLoaded, microtask, complete, load]
