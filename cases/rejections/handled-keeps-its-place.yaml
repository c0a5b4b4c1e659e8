title: rejectionhandled keeps its place ahead of the event for a later rejection
rules: [rejection-events, task-sources]
source: |
  const first = Promise.reject('first');
  addEventListener('rejectionhandled', ({ reason }) => console.log('handled ' + reason));
  addEventListener('unhandledrejection', ({ reason }) => {
    console.log('unhandled ' + reason);
    if (reason === 'first') setTimeout(() => {
      first.catch(() => {});
      Promise.reject('second');
    });
  });
expect:
  browser: [unhandled first, handled first, unhandled second]
