title: From libuv 1.45 an unreferenced immediate set by the last timer does not run
rules: [loop-phases, timer-handles]
basis: internal
notes: >-
  The timer is set from an immediate to keep it out of the pass that precedes the first turn.
source: |
  process.on('exit', () => console.log('exit'));
  setImmediate(() => setTimeout(() => {
    console.log('timer');
    setImmediate(() => console.log('unref immediate')).unref();
  }, 1));
expect:
  node: [timer, exit]
  node@18:
    any_of:
      - [timer, exit]
      - [timer, unref immediate, exit]
  node@10: [timer, unref immediate, exit]
  node@20.0-20.2:
    any_of:
      - [timer, exit]
      - [timer, unref immediate, exit]
