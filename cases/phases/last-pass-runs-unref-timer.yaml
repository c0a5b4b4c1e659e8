title: From libuv 1.45 an overdue unreferenced timer fires after the last immediate
rules: [loop-phases, timer-handles]
basis: internal
notes: >-
  Older libuv tests for life before the timers, not after them. Node 18 is built with both kinds.
  Discussed in https://github.com/libuv/libuv/pull/3927
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  // An overdue unref'd timer runs only if the last loop iteration ends with a timer pass.
  process.on('exit', () => console.log('exit'));
  setImmediate(() => {
    console.log('immediate');
    setTimeout(() => console.log('unref timer ran'), 1).unref();
    spin(10);
  });
expect:
  node: [immediate, unref timer ran, exit]
  node@18:
    any_of:
      - [immediate, unref timer ran, exit]
      - [immediate, exit]
  node@10: [immediate, exit]
  node@20.0-20.2:
    any_of:
      - [immediate, unref timer ran, exit]
      - [immediate, exit]
