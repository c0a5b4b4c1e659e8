title: Idle callbacks run in order, and microtasks and tasks can come between them
rules: [idle-callbacks, microtask-checkpoint]
source: |
  onmessage = () => console.log('message');
  requestIdleCallback(() => {
    console.log('idle A');
    postMessage('', '*');
    queueMicrotask(() => console.log('microtask'));
  });
  requestIdleCallback(() => console.log('idle B'));
expect:
  browser:
    any_of:
      - [idle A, microtask, message, idle B]
      - [idle A, microtask, idle B, message]
