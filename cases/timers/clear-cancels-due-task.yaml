title: Clearing a timer that is already due still cancels it
rules: [interval-rearm]
notes: After the busy wait the tasks of all three timers may be in the queue.
source: |
  setTimeout(() => {
    console.log('first');
    queueMicrotask(() => clearTimeout(second));
  });
  const second = setTimeout(() => console.log('second'));
  setTimeout(() => console.log('third'));
  const start = Date.now();
  while (Date.now() - start < 10);
expect:
  browser: [first, third]
