title: assert.rejects and assert.doesNotReject each settle after three microtasks
rules: [await, callback-wrappers]
basis: internal
source: |
  const assert = require('assert');
  let ruler = Promise.resolve();
  for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log('step ' + n));
  assert.rejects(Promise.reject(new Error())).then(() => console.log('rejects'));
  assert.doesNotReject(Promise.resolve()).then(() => console.log('doesNotReject'));
expect:
  node@18+: [step 1, step 2, step 3, rejects, doesNotReject, step 4]
