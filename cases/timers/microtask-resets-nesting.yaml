title: A timer set from a microtask has no nesting level
rules: [timer-nesting, microtask-checkpoint]
notes: >-
  The running task is the microtask, not the timer's. So the timer keeps its zero delay, and the
  later one must wait for it.
source: |
  onmessage = () => setTimeout(() => console.log('set by message'));
  function nest(depth) {
    if (depth < 12) return setTimeout(() => nest(depth + 1));
    queueMicrotask(() => {
      setTimeout(() => console.log('set by microtask'));
      postMessage('', '*');
    });
  }
  nest(0);
expect:
  browser: [set by microtask, set by message]
