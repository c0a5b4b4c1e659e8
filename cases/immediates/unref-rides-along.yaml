title: An unreferenced immediate keeps its place in a batch with a referenced one
rules: [immediates, timer-handles]
basis: internal
source: |
  setImmediate(() => console.log('unreferenced before')).unref();
  setImmediate(() => console.log('referenced again')).unref().ref();
  setImmediate(() => console.log('unreferenced after')).unref();
expect:
  node: [unreferenced before, referenced again, unreferenced after]
