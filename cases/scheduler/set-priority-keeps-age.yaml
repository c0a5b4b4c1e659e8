title: A task whose priority changes keeps its age
rules: [scheduler-priority]
source: |
  const controller = new TaskController({ priority: 'background' });
  controller.signal.onprioritychange = (event) => console.log('was ' + event.previousPriority);
  scheduler.postTask(() => console.log('older'));
  scheduler.postTask(() => console.log('raised'), { signal: controller.signal });
  scheduler.postTask(() => console.log('newer'));
  controller.setPriority('user-visible');
  console.log('set');
expect:
  browser: [was background, set, older, raised, newer]
