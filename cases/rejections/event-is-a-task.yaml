title: unhandledrejection is a task, after all microtasks, that races a timer
rules: [rejection-events, task-sources]
source: |
  addEventListener('unhandledrejection', () => console.log('unhandled'));
  Promise.reject(new Error('boom'));
  setTimeout(() => console.log('timer'));
  Promise.resolve().then().then().then(() => console.log('microtask'));
expect:
  browser:
    any_of:
      - [microtask, unhandled, timer]
      - [microtask, timer, unhandled]
