title: An idle callback waits for a timer that is long overdue
rules: [idle-callbacks, timer-order]
source: |
  requestIdleCallback(() => console.log('idle'));
  setTimeout(() => console.log('timer'));
  const start = Date.now();
  while (Date.now() - start < 25);
expect:
  browser: [timer, idle]
