title: A dynamic import runs its module after the script, its ticks and its first microtasks
rules: [module-loading, tick-drain]
basis: internal
source: |
  import('./dependency.mjs').then(() => console.log('imported'));
  Promise.resolve().then(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
  console.log('script ends');
files:
  dependency.mjs: |
    console.log('dependency');
expect:
  node@18+: [script ends, tick, microtask, dependency, imported]
