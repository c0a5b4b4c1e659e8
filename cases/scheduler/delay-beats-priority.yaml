title: A delayed task waits out its delay, whatever its priority
rules: [scheduler-priority, timer-order]
source: |
  scheduler.postTask(() => console.log('blocking'), { priority: 'user-blocking', delay: 60 });
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
expect:
  browser: [background, blocking]
