title: Handling a promise during its own unhandledrejection event fires no rejectionhandled
rules: [rejection-events]
source: |
  addEventListener('unhandledrejection', ({ promise }) => {
    console.log('unhandled');
    promise.catch(() => console.log('caught'));
  });
  addEventListener('rejectionhandled', () => console.log('handled late'));
  Promise.reject(new Error('boom'));
expect:
  browser: [unhandled, caught]
