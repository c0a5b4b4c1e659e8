title: A promise timer keeps its place among plain timers of the same delay
rules: [promise-timers, timer-lists]
source: |
  const { setTimeout: sleep } = require('timers/promises');
  setTimeout(() => console.log('timer before'), 1);
  sleep(1, 'promise').then((value) => console.log(value));
  setTimeout(() => console.log('timer after'), 1);
expect:
  node@18+: [timer before, promise, timer after]
