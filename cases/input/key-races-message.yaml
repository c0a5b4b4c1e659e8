title: A message posted on keydown races keyup, and a microtask does not
rules: [user-input, task-sources, microtask-checkpoint]
input:
  - key: a
source: |
  onmessage = () => console.log('message');
  addEventListener('keydown', () => {
    postMessage('', '*');
    queueMicrotask(() => console.log('microtask'));
  });
  addEventListener('keyup', () => console.log('keyup'));
expect:
  browser:
    any_of:
      - [microtask, message, keyup]
      - [microtask, keyup, message]
