title: A tick queued by a microtask waits for all microtasks
rules: [tick-drain]
notes: >-
  Discussed in https://github.com/oven-sh/bun/pull/33088
source: |
  const ready = Promise.resolve();
  ready.then(() => {
    console.log('job A');
    process.nextTick(() => console.log('tick from A'));
  }).then(() => console.log('job A2'));
  ready.then(() => console.log('job B'));
expect:
  node: [job A, job B, job A2, tick from A]
