title: An unreferenced immediate does not stop the poll phase from sleeping until the next timer
rules: [immediates, timer-handles, loop-phases]
notes: >-
  Had the immediate run at once, its 20 ms timer would be first. The outer timer keeps this out of
  the first turn, whose poll can be woken by Node's own start-up. On Node 10 that timer's closing
  handle keeps poll awake.
source: |
  setTimeout(() => {
    setImmediate(() => setTimeout(() => console.log('20 ms after the immediate'), 20)).unref();
    setTimeout(() => console.log('50 ms'), 50);
  }, 30);
expect:
  node: ['50 ms', '20 ms after the immediate']
  node@10: ['20 ms after the immediate', '50 ms']
