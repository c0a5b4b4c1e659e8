title: A script is still the current one during its microtasks, and no longer in a task
rules: [script-order, microtask-checkpoint]
notes: The checkpoint is part of running the script, so it comes before the element is put back.
source: |
  const script = document.currentScript;
  queueMicrotask(() => console.log('microtask ' + (document.currentScript === script)));
  setTimeout(() => console.log('timer ' + document.currentScript));
expect:
  browser: [microtask true, timer null]
