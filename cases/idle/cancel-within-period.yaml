title: An idle callback can be cancelled by an earlier one of its period
rules: [idle-callbacks]
source: |
  requestIdleCallback(() => {
    console.log('A');
    cancelIdleCallback(b);
  });
  const b = requestIdleCallback(() => console.log('B'));
  requestIdleCallback(() => console.log('C'));
expect:
  browser: [A, C]
