title: An unreferenced immediate may have to wait until a timer wakes the poll phase
rules: [immediates, timer-handles, loop-phases]
basis: internal
notes: >-
  It does not stop poll from sleeping, though the engine's own background work can wake the loop
  sooner. The 20 ms timer shows when the immediate ran.
source: |
  setImmediate(() => setTimeout(() => console.log('20 ms after the immediate'), 20)).unref();
  setTimeout(() => console.log('50 ms'), 50);
expect:
  node:
    any_of:
      - ['50 ms', '20 ms after the immediate']
      - ['20 ms after the immediate', '50 ms']
