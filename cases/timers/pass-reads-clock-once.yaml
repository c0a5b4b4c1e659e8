title: A timer that falls due during a pass waits for the next one
rules: [timer-lists]
notes: >-
  On Node 10 each list is a libuv timer, and libuv's clock also stands still during the callback.
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  setTimeout(() => {
    console.log('busy timer');
    setImmediate(() => console.log('immediate'));
    spin(40);
  }, 1);
  setTimeout(() => console.log('due meanwhile'), 30);
expect:
  node: [busy timer, immediate, due meanwhile]
