title: Each await of a settled promise takes one turn against a then chain
rules: [await, promise-jobs]
source: |
  (async () => {
    await Promise.resolve();
    console.log('await 1');
    await Promise.resolve();
    console.log('await 2');
  })();
  Promise.resolve().then(() => console.log('then 1')).then(() => console.log('then 2')).then(() => console.log('then 3'));
expect:
  browser: [await 1, then 1, await 2, then 2, then 3]
  node@18+: [await 1, then 1, await 2, then 2, then 3]
