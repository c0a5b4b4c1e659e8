title: A dynamically imported module runs inside a microtask, so its microtasks beat its ticks
rules: [module-loading, tick-drain]
basis: internal
source: |
  import('./dependency.mjs');
files:
  dependency.mjs: |
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('microtask'));
expect:
  node@18+: [microtask, tick]
