title: A zero interval runs before a zero timeout that was set after it
rules: [timer-order, interval-rearm]
notes: Both kinds share one ordering guarantee. See https://github.com/WebKit/WebKit/pull/14499
source: |
  const interval = setInterval(() => { clearInterval(interval); console.log('interval'); }, 0);
  setTimeout(() => console.log('timeout'), 0);
expect:
  browser: [interval, timeout]
