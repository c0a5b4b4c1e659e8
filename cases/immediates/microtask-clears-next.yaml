title: A microtask between two immediates can clear the second
rules: [immediates, timer-handles]
source: |
  setImmediate(() => Promise.resolve().then(() => clearImmediate(second)));
  const second = setImmediate(() => console.log('second'));
  setImmediate(() => console.log('third'));
expect:
  node: [third]
  node@10: [second, third]
