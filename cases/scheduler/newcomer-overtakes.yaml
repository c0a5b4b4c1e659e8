title: Priority is decided anew after each task and its microtasks, and ties go to the oldest
rules: [scheduler-priority, microtask-checkpoint]
source: |
  scheduler.postTask(() => {
    console.log('A');
    queueMicrotask(() => scheduler.postTask(() => console.log('urgent'), { priority: 'user-blocking' }));
    scheduler.postTask(() => console.log('C'));
  });
  scheduler.postTask(() => console.log('B'));
expect:
  browser: [A, urgent, B, C]
