title: Timers set with equal or rising delays never swap, however close
rules: [timer-order]
source: |
  [0, 0, 1, 1, 2, 3].forEach((delay, index) => {
    setTimeout(() => console.log(`timer ${index + 1}`), delay);
  });
expect:
  browser: [timer 1, timer 2, timer 3, timer 4, timer 5, timer 6]
