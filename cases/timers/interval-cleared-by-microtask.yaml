title: An interval that its own microtask clears does not run again
rules: [interval-rearm, microtask-checkpoint]
source: |
  const interval = setInterval(async () => {
    console.log('interval');
    await null;
    clearInterval(interval);
  });
  setTimeout(() => console.log('later'), 20);
expect:
  browser: [interval, later]
