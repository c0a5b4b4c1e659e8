title: The microtasks of a timer that throws run before error fires
rules: [error-reporting, microtask-checkpoint]
notes: Web IDL cleans up after a callback, which is a checkpoint, before the exception is reported.
source: |
  addEventListener('error', () => console.log('error'));
  setTimeout(() => {
    queueMicrotask(() => console.log('microtask'));
    throw new Error('boom');
  });
expect:
  browser: [microtask, error]
