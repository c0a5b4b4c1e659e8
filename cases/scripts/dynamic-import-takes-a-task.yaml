title: import() of a new module takes a task, which races a timer
rules: [script-order, module-evaluation, task-sources]
module: true
files:
  lazy.js: |
    console.log('evaluated');
source: |
  setTimeout(() => console.log('timer'));
  Promise.resolve().then().then().then().then(() => console.log('microtask'));
  await import('./lazy.js');
  console.log('imported');
expect:
  browser:
    any_of:
      - [microtask, timer, evaluated, imported]
      - [microtask, evaluated, imported, timer]
