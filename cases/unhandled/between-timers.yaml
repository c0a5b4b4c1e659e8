title: A timer's rejection is reported before the next timer
rules: [unhandled-rejections, timer-drain]
basis: internal
notes: >-
  Discussed in https://github.com/oven-sh/bun/pull/33354
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  process.on('unhandledRejection', (why) => console.log('unhandled ' + why));
  setTimeout(() => { console.log('timer A'); Promise.reject('A'); }, 2);
  setTimeout(() => console.log('timer B'), 2);
  spin(10);
expect:
  node: [timer A, unhandled A, timer B]
  node@10: [timer A, timer B, unhandled A]
