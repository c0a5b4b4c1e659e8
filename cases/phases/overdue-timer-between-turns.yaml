title: A timer that falls due during the check phase runs after its batch, before the next
rules: [loop-phases, immediates]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setImmediate(() => {
    setImmediate(() => console.log('next batch'));
    setTimeout(() => console.log('timer'), 1);
    spin(5);
  });
  setImmediate(() => console.log('same batch'));
expect:
  node: [same batch, timer, next batch]
