title: The promise of postTask resolves after its callback's microtasks, and before the next task
rules: [scheduler-priority, microtask-checkpoint]
source: |
  scheduler.postTask(() => {
    Promise.resolve().then(() => console.log('step 1')).then(() => console.log('step 2'));
    return 'result';
  }).then((value) => console.log(value));
  scheduler.postTask(() => console.log('next task'));
expect:
  browser: [step 1, step 2, result, next task]
