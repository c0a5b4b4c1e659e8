title: A required module runs at once and only once, with no drain after it
rules: [module-loading, tick-drain]
source: |
  console.log('before');
  require('./dependency.cjs');
  require('./dependency.cjs');
  console.log('after');
files:
  dependency.cjs: |
    Promise.resolve().then(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
    console.log('dependency');
expect:
  node: [before, dependency, after, tick, microtask]
