title: A handler attached by a zero timer may or may not be in time
rules: [rejection-events, task-sources]
source: |
  addEventListener('unhandledrejection', () => console.log('unhandled'));
  addEventListener('rejectionhandled', () => console.log('handled late'));
  const promise = Promise.reject(new Error('boom'));
  setTimeout(() => promise.catch(() => console.log('caught')));
expect:
  browser:
    any_of:
      - [caught]
      - [unhandled, caught, handled late]
