title: A require cycle sees the exports as they are at that moment
rules: [module-loading]
source: |
  require('./a.cjs');
files:
  a.cjs: |
    exports.state = 'loading';
    require('./b.cjs');
    exports.state = 'loaded';
  b.cjs: |
    const a = require('./a.cjs');
    console.log('at once ' + a.state);
    process.nextTick(() => console.log('in a tick ' + a.state));
expect:
  node: [at once loading, in a tick loaded]
