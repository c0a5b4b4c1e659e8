title: A script's exception fires error before its microtasks run
rules: [error-reporting, microtask-checkpoint]
source: |
  for (const name of ['A', 'B']) addEventListener('error', () => console.log('error listener ' + name));
  setTimeout(() => console.log('timer'));
  queueMicrotask(() => console.log('microtask'));
  throw new Error('boom');
expect:
  browser: [error listener A, error listener B, microtask, timer]
