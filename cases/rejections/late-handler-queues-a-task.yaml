title: rejectionhandled is a task, after the late handler and its microtasks
rules: [rejection-events]
source: |
  addEventListener('unhandledrejection', ({ promise }) => {
    console.log('unhandled');
    setTimeout(() => {
      promise.catch(() => console.log('caught')).then().then(() => console.log('microtask'));
      console.log('attached');
    });
  });
  addEventListener('rejectionhandled', () => console.log('handled late'));
  Promise.reject(new Error('boom'));
expect:
  browser: [unhandled, attached, caught, microtask, handled late]
