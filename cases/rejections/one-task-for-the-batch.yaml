title: No task runs between the rejection events of one checkpoint
rules: [rejection-events]
source: |
  onmessage = () => console.log('message');
  addEventListener('unhandledrejection', ({ reason }) => console.log('unhandled ' + reason));
  Promise.reject('A');
  Promise.reject('B');
  postMessage('', '*');
expect:
  browser:
    any_of:
      - [message, unhandled A, unhandled B]
      - [unhandled A, unhandled B, message]
