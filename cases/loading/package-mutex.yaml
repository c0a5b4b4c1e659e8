title: A mutex from node_modules keeps a later job behind one that waits for an immediate
rules: [module-loading, promise-jobs]
source: |
  const lock = require('tiny-lock');
  lock(() => new Promise((resolve) => setImmediate(resolve)).then(() => console.log('first job')));
  lock(() => console.log('second job'));
  setImmediate(() => console.log('immediate'));
files:
  node_modules/tiny-lock/package.json: |
    { "name": "tiny-lock", "main": "lock.js" }
  node_modules/tiny-lock/lock.js: |
    let tail = Promise.resolve();
    module.exports = (job) => (tail = tail.then(job));
expect:
  node: [immediate, first job, second job]
