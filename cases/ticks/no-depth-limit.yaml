title: Five thousand nested ticks all run before one microtask
rules: [tick-drain]
source: |
  let depth = 0;
  Promise.resolve().then(() => console.log('microtask at depth ' + depth));
  (function descend() {
    if (++depth < 5000) process.nextTick(descend);
  })();
expect:
  node: [microtask at depth 5000]
