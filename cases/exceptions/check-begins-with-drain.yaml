title: Before Node 26 ticks left over after an exception run ahead of the first immediate
rules: [uncaught-exceptions, immediates]
notes: >-
  The check phase of those versions opens with a drain. Node 10 gets one from its timer's retry.
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  setTimeout(() => {
    setImmediate(() => console.log('immediate'));
    process.nextTick(() => { throw new Error(); });
    process.nextTick(() => console.log('left over'));
  }, 1);
expect:
  node: [uncaught, left over, immediate]
  node@26: [uncaught, immediate, left over]
