title: Microtasks run between two timers that are due together
rules: [microtask-checkpoint, timer-order]
source: |
  for (const name of ['A', 'B']) {
    setTimeout(() => {
      console.log('timer ' + name);
      Promise.resolve().then(() => console.log('microtask ' + name));
    });
  }
expect:
  browser: [timer A, microtask A, timer B, microtask B]
