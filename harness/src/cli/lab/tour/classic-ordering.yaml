title: The script, then microtasks, then a timer
notes: >-
  A script runs to its end. The microtasks that it queued come next, with any that they queue in turn.
  Only then does the loop take a task, however short the timer's delay.
source: |
  console.log('script starts');

  setTimeout(() => {
    console.log('timer');
  }, 0);

  Promise.resolve()
    .then(() => console.log('first then'))
    .then(() => console.log('second then'));

  queueMicrotask(() => {
    console.log('microtask');
  });

  console.log('script ends');
expect:
  browser: [script starts, script ends, first then, microtask, second then, timer]
  node: [script starts, script ends, first then, microtask, second then, timer]
