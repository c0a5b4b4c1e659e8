title: clearTimeout cancels an interval, and clearInterval a timeout
rules: [interval-rearm]
source: |
  clearTimeout(setInterval(() => console.log('interval')));
  clearInterval(setTimeout(() => console.log('timeout')));
  setTimeout((word) => console.log(word), 0, 'survivor');
expect:
  browser: [survivor]
