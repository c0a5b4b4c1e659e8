title: Code after an await is in a microtask, so its promise jobs beat its ticks
rules: [tick-drain, await]
source: |
  setImmediate(async () => {
    process.nextTick(() => console.log('tick before await'));
    await null;
    process.nextTick(() => console.log('tick after await'));
    Promise.resolve().then(() => console.log('microtask after await'));
  });
expect:
  node: [tick before await, microtask after await, tick after await]
