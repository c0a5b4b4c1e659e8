title: Rejection events follow the order of rejection, with microtasks between them
rules: [rejection-events, microtask-checkpoint]
source: |
  addEventListener('unhandledrejection', ({ reason }) => {
    console.log('unhandled ' + reason);
    queueMicrotask(() => console.log('microtask ' + reason));
  });
  let rejectOlder;
  new Promise((resolve, reject) => { rejectOlder = reject; });
  Promise.reject('newer');
  rejectOlder('older');
expect:
  browser: [unhandled newer, microtask newer, unhandled older, microtask older]
