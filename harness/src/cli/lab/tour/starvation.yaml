title: Microtasks can starve the loop
notes: >-
  The loop moves on only when no microtask is left. Each of these queues another, so the stack keeps
  emptying and the queue never does. The timer that would stop them waits for ever.
source: |
  let done = false;

  setTimeout(() => {
    done = true;
    console.log('timer');
  }, 0);

  function poll() {
    if (!done) queueMicrotask(poll);
  }

  queueMicrotask(() => {
    console.log('polling');
  });
  poll();
  console.log('script ends');
expect:
  browser: {log: [script ends, polling], end: starved}
  node: {log: [script ends, polling], end: starved}
