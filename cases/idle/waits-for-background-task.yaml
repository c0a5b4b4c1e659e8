title: An idle callback waits even for a background scheduler task
rules: [idle-callbacks, scheduler-priority]
source: |
  requestIdleCallback(() => console.log('idle'));
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
expect:
  browser: [background, idle]
