title: A zero timer may or may not cancel a frame callback in time
rules: [animation-frames, task-sources]
source: |
  const request = requestAnimationFrame(() => console.log('frame'));
  setTimeout(() => {
    cancelAnimationFrame(request);
    console.log('cancelled');
  });
expect:
  browser:
    any_of:
      - [cancelled]
      - [frame, cancelled]
