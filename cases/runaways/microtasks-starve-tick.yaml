title: Endless microtasks starve even a tick
rules: [tick-drain]
source: |
  function again() { Promise.resolve().then(again); }
  process.nextTick(() => console.log('tick from script'));
  Promise.resolve().then(() => process.nextTick(() => console.log('tick from microtask'))).then(again);
expect:
  node:
    log: [tick from script]
    end: starved
