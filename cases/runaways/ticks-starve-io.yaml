title: Endless ticks starve file callbacks and microtasks
rules: [tick-drain, thread-pool]
source: |
  require('fs').stat(__filename, () => console.log('stat'));
  Promise.resolve().then(() => console.log('microtask'));
  function again() { process.nextTick(again); }
  again();
  console.log('script ends');
expect:
  node:
    log: [script ends]
    end: starved
