title: A microtask queued by a tick waits for the other ticks, and for older microtasks
rules: [tick-drain]
source: |
  process.nextTick(() => {
    console.log('tick A');
    queueMicrotask(() => console.log('microtask from A'));
  });
  process.nextTick(() => console.log('tick B'));
  queueMicrotask(() => console.log('older microtask'));
expect:
  node@18+: [tick A, tick B, older microtask, microtask from A]
