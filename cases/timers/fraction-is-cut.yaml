title: A browser cuts the fraction off a delay, and does not round it
rules: [timer-conversion, timer-order]
source: |
  setTimeout(() => console.log('delay 0.9'), 0.9);
  setTimeout(() => console.log('delay 0'), 0);
  setTimeout(() => console.log('delay 2.9'), 2.9);
  setTimeout(() => console.log('delay 2'), 2);
expect:
  browser: [delay 0.9, delay 0, delay 2.9, delay 2]
