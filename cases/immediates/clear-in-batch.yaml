title: An immediate can clear a later one of its own batch
rules: [immediates, timer-handles]
source: |
  setImmediate(() => clearImmediate(second));
  const second = setImmediate(() => console.log('second'));
  setImmediate((label) => console.log(label), 'third');
expect:
  node: [third]
