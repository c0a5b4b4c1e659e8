title: A timer that falls due during another callback waits for it and its microtasks
rules: [timer-order, run-to-completion]
source: |
  setTimeout(() => {
    const start = Date.now();
    while (Date.now() - start < 30);
    queueMicrotask(() => console.log('microtask'));
    console.log('busy timer ends');
  });
  setTimeout(() => console.log('5 ms timer'), 5);
expect:
  browser: [busy timer ends, microtask, 5 ms timer]
