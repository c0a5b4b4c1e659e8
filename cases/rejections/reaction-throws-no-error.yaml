title: An exception in a reaction is a rejection event, and in queueMicrotask an error event
rules: [rejection-events, error-reporting]
source: |
  addEventListener('error', ({ error }) => console.log('error from ' + error));
  addEventListener('unhandledrejection', ({ reason }) => console.log('unhandled from ' + reason));
  Promise.resolve().then(() => { throw 'then'; }).then(() => console.log('skipped'));
  queueMicrotask(() => { throw 'queueMicrotask'; });
expect:
  browser: [error from queueMicrotask, unhandled from then]
