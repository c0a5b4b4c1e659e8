title: The seventh timer of a chain is clamped to 4 ms
rules: [timer-nesting]
source: |
  function call(n) {
    if (n < 7) return setTimeout(() => call(n + 1));
    setTimeout(() => console.log('delay 4'), 4);
    setTimeout(() => console.log('delay 0'), 0);
  }
  call(1);
expect:
  browser: [delay 4, delay 0]
