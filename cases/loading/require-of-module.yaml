title: From Node 22 require runs an ES module at once, with no drain after it
rules: [module-loading, tick-drain]
source: |
  require('./dependency.mjs');
  console.log('after require');
files:
  dependency.mjs: |
    Promise.resolve().then(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));
    console.log('dependency');
expect:
  node@22+: [dependency, after require, tick, microtask]
  node@22.0-22.11:
    log: []
    end: exit
    code: 1
