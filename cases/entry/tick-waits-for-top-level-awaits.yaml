title: A module's tick waits through top-level awaits until one needs the loop
rules: [entry-point, module-evaluation]
module: true
source: |
  process.nextTick(() => console.log('tick'));
  await null;
  await null;
  console.log('after two awaits');
  await new Promise((resolve) => setImmediate(resolve));
  console.log('after an immediate');
expect:
  node: [after two awaits, tick, after an immediate]
