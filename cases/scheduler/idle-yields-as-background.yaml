title: scheduler.yield() in an idle callback has background priority
rules: [scheduler-priority, idle-callbacks]
source: |
  requestIdleCallback(() => {
    scheduler.postTask(() => console.log('background task'), { priority: 'background' });
    scheduler.yield().then(() => console.log('continuation'));
    scheduler.postTask(() => console.log('visible task'));
  });
expect:
  browser: [visible task, continuation, background task]
