title: A timer does not pass its task's priority on to scheduler.yield()
rules: [scheduler-priority]
source: |
  scheduler.postTask(() => {
    setTimeout(() => {
      scheduler.postTask(() => console.log('visible task'));
      scheduler.yield().then(() => console.log('continuation'));
    });
  }, { priority: 'background' });
expect:
  browser: [continuation, visible task]
