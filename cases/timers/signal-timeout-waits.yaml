title: A signal timeout fires between a shorter and a longer timer
rules: [timer-order, abort-signals]
source: |
  setTimeout(() => console.log('80 ms timer'), 80);
  const signal = AbortSignal.timeout(40);
  signal.onabort = () => console.log('abort');
  setTimeout(() => console.log('zero timer'));
expect:
  browser: [zero timer, abort, 80 ms timer]
