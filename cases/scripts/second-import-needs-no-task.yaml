title: import() of a module that is loaded already settles in microtasks alone
rules: [script-order, module-evaluation]
notes: HTML finds the module in the module map and goes on at once. Only a fetch takes a task.
module: true
files:
  settings.js: |
    export default {};
source: |
  import './settings.js';
  let isSettled = false;
  import('./settings.js').then(() => { isSettled = true; });
  for (let turn = 0; turn < 20; turn++) await undefined;
  console.log(isSettled ? 'settled' : 'still pending');
expect:
  browser: [settled]
