title: A delay counts from the call, not from the start of the task
rules: [timer-order]
notes: >-
  The second timer is set 60 ms into the script, so it is due at 100 ms and the first at 70 ms.
source: |
  setTimeout(() => console.log('set first'), 70);
  const start = performance.now();
  while (performance.now() - start < 60);
  setTimeout(() => console.log('set later'), 40);
expect:
  browser: [set first, set later]
