title: Before libuv 1.48 a timer set by a timer can beat an immediate set beside it
rules: [timer-rearm, loop-phases]
notes: >-
  The tick runs after the native timer is set again, and moves libuv's clock past its deadline. Node
  18 and 20 are built with libuv from both sides of 1.48.
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    setTimeout(() => console.log('timer'), 1);
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => {
      spin(5);
      setTimeout(() => {}, 1);
    });
  }, 1);
expect:
  node: [immediate, timer]
  node@18:
    any_of:
      - [immediate, timer]
      - [timer, immediate]
  node@20:
    any_of:
      - [immediate, timer]
      - [timer, immediate]
  node@10: [timer, immediate]
