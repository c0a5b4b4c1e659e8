title: Before Node 26 ticks left over after an exception run ahead of the first immediate
rules: [uncaught-exceptions, immediates]
basis: internal
notes: >-
  On Node 18 to 24 the check phase opens with a drain. On 26 the drain comes first only if a task of
  V8's own happens to run in that poll, which it does in about one run of ten.
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  setTimeout(() => {
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => { throw new Error(); });
    process.nextTick(() => console.log('left over'));
  }, 1);
expect:
  node: [uncaught, left over, immediate]
  node@26:
    any_of:
      - [uncaught, immediate, left over]
      - [uncaught, left over, immediate]
