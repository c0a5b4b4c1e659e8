title: A handler attached by a later microtask prevents unhandledrejection
rules: [rejection-events, microtask-checkpoint]
source: |
  addEventListener('unhandledrejection', () => console.log('unhandled'));
  addEventListener('rejectionhandled', () => console.log('handled late'));
  const promise = Promise.reject(new Error('boom'));
  Promise.resolve().then().then().then(() => promise.catch(() => console.log('caught')));
expect:
  browser: [caught]
