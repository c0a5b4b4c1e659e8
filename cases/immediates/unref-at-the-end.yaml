title: An unreferenced immediate does not get a turn of its own
rules: [immediates, timer-handles]
notes: >-
  Discussed in https://github.com/libuv/libuv/pull/3585
source: |
  process.on('exit', () => console.log('exit'));
  setImmediate(() => {
    console.log('outer');
    const inner = setImmediate(() => console.log('unref immediate ran'));
    inner.unref();
  });
expect:
  node: [outer, exit]
