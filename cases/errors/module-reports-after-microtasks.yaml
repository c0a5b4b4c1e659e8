title: A module's exception fires error only after the microtasks that it has queued
rules: [error-reporting, module-evaluation]
notes: A module's failure is a rejected promise, and the report is a reaction to it.
module: true
source: |
  addEventListener('error', () => console.log('error'));
  Promise.resolve().then(() => console.log('microtask'));
  throw new Error('boom');
expect:
  browser: [microtask, error]
