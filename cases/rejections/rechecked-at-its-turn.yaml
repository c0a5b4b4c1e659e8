title: A promise handled during an earlier rejection event gets no event
rules: [rejection-events]
source: |
  addEventListener('unhandledrejection', ({ reason }) => {
    console.log('unhandled ' + reason);
    second.catch(() => console.log('caught B'));
  });
  addEventListener('rejectionhandled', () => console.log('handled late'));
  Promise.reject('A');
  const second = Promise.reject('B');
expect:
  browser: [unhandled A, caught B]
