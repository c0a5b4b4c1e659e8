title: A continuation runs ahead of the tasks of its priority, and behind higher ones
rules: [scheduler-priority]
notes: See https://github.com/WICG/scheduling-apis/issues/86
source: |
  for (const priority of ['background', 'user-visible', 'user-blocking']) {
    scheduler.postTask(() => console.log(priority), { priority });
  }
  scheduler.yield().then(() => console.log('continuation'));
expect:
  browser: [user-blocking, continuation, user-visible, background]
