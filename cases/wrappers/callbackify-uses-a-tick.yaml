title: callbackify calls back from a tick that it queues in the first reaction
rules: [callback-wrappers, tick-drain]
basis: internal
source: |
  const { callbackify } = require('util');
  Promise.resolve().then(() => process.nextTick(() => console.log('tick before')));
  callbackify(async () => 'value')((error, value) => console.log(value));
  callbackify(() => Promise.reject('reason'))((error) => console.log(error));
  Promise.resolve().then(() => process.nextTick(() => console.log('tick after'))).then(() => console.log('microtask'));
expect:
  node: [microtask, tick before, value, reason, tick after]
