title: A function that awaits a timer resumes before the next timer
rules: [await, microtask-checkpoint, timer-order]
source: |
  (async () => {
    await new Promise((resolve) => setTimeout(() => {
      resolve();
      console.log('resolved');
    }));
    console.log('resumed');
  })();
  setTimeout(() => console.log('next timer'));
expect:
  browser: [resolved, resumed, next timer]
