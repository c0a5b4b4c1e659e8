title: An ES module's tick runs before a timer that the module set first
rules: [entry-point, tick-drain]
module: true
source: |
  setTimeout(() => console.log('timer'), 0);
  process.nextTick(() => console.log('tick'));
expect:
  node@18+: [tick, timer]
