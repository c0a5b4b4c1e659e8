title: A promisified function is called at once, and its promise settles inside the callback
rules: [callback-wrappers]
source: |
  const { promisify } = require('util');
  let ruler = Promise.resolve();
  for (let n = 1; n <= 2; n++) ruler = ruler.then(() => console.log('step ' + n));
  promisify((done) => { console.log('called'); done(null); })().then(() => console.log('fulfilled'));
  promisify((done) => done(new Error()))().catch(() => console.log('rejected'));
  console.log('script ends');
expect:
  node: [called, script ends, step 1, fulfilled, rejected, step 2]
