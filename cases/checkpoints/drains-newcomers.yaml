title: A checkpoint also runs the microtasks that microtasks queue, however many
rules: [microtask-checkpoint]
notes: A runtime that gave the loop a turn after some number of microtasks would let a task in.
source: |
  setTimeout(() => console.log('timer'));
  let left = 5000;
  function step() {
    if (--left > 0) queueMicrotask(step);
    else console.log('last microtask');
  }
  queueMicrotask(step);
expect:
  browser: [last microtask, timer]
