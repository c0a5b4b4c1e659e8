title: An await takes its place among the other reactions of a pending promise
rules: [await, promise-jobs]
source: |
  let start;
  const gate = new Promise((resolve) => { start = resolve; });
  gate.then(() => console.log('then before'));
  (async () => { await gate; console.log('await'); })();
  gate.then(() => console.log('then after'));
  start();
expect:
  browser: [then before, await, then after]
  node@18+: [then before, await, then after]
