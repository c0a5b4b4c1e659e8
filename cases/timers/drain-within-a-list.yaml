title: Ticks and microtasks run between two timers of one list
rules: [timer-drain, tick-drain]
notes: >-
  Discussed in https://github.com/nodejs/node/issues/22257
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  function task(name) {
    console.log(name);
    Promise.resolve().then(() => console.log(name + ' then'));
    process.nextTick(() => console.log(name + ' tick'));
  }
  setTimeout(task, 2, 'A');
  setTimeout(task, 2, 'B');
  spin(10);
expect:
  node: [A, A tick, A then, B, B tick, B then]
  node@10: [A, B, A tick, B tick, A then, B then]
