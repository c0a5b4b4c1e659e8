title: CommonJS imported by an ES module runs in import order, and its microtasks beat its ticks
rules: [module-loading, entry-point]
basis: internal
module: true
source: |
  import './first.mjs';
  import './legacy.cjs';
  console.log('main');
files:
  first.mjs: |
    console.log('first');
  legacy.cjs: |
    process.nextTick(() => console.log('tick'));
    Promise.resolve().then(() => console.log('microtask'));
    console.log('legacy');
expect:
  node: [first, legacy, main, microtask, tick]
