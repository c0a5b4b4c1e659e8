title: A frame callback can be cancelled from earlier in the same frame
rules: [animation-frames, microtask-checkpoint]
source: |
  requestAnimationFrame(() => {
    console.log('A');
    queueMicrotask(() => cancelAnimationFrame(b));
  });
  const b = requestAnimationFrame(() => console.log('B'));
  requestAnimationFrame(() => console.log('C'));
expect:
  browser: [A, C]
