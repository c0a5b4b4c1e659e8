title: Priorities order scheduler tasks only, and a timer may come anywhere
rules: [scheduler-priority, task-sources]
source: |
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
  scheduler.postTask(() => console.log('blocking'), { priority: 'user-blocking' });
  setTimeout(() => console.log('timer'));
expect:
  browser:
    any_of:
      - [blocking, background, timer]
      - [blocking, timer, background]
      - [timer, blocking, background]
