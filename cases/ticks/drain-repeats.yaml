title: Ticks and microtasks alternate until both are empty, before the loop starts
rules: [tick-drain]
basis: internal
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('immediate'));
  function round(n) {
    console.log('tick ' + n);
    Promise.resolve().then(() => {
      console.log('microtask ' + n);
      if (n < 3) process.nextTick(round, n + 1);
    });
  }
  process.nextTick(round, 1);
  spin(5);
expect:
  node: [tick 1, microtask 1, tick 2, microtask 2, tick 3, microtask 3, timer, immediate]
