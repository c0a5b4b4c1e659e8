title: scheduler.yield() inherits its task's priority, also across await and queueMicrotask
rules: [scheduler-priority, await]
source: |
  scheduler.postTask(async () => {
    scheduler.postTask(() => console.log('visible task'));
    await null;
    queueMicrotask(() => scheduler.yield().then(() => console.log('continuation')));
  }, { priority: 'background' });
  scheduler.postTask(() => console.log('background task'), { priority: 'background' });
expect:
  browser: [visible task, continuation, background task]
