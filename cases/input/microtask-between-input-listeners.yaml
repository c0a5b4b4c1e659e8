title: Microtasks run between the listeners of a user's input event
rules: [user-input, event-dispatch]
html: <input>
input:
  - click: input
  - key: a
source: |
  document.querySelector('input').addEventListener('input', () => {
    queueMicrotask(() => console.log('microtask'));
    console.log('field');
  });
  document.addEventListener('input', () => console.log('document'));
expect:
  browser: [field, microtask, document]
