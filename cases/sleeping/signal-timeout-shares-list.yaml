title: AbortSignal.timeout fires in its place among timers of the same delay
rules: [promise-timers, timer-lists, abort-signals]
source: |
  setTimeout(() => console.log('timer before'), 2);
  const signal = AbortSignal.timeout(2);
  signal.onabort = () => console.log(signal.reason.name);
  setTimeout(() => console.log('timer after'), 2);
expect:
  node@18+: [timer before, TimeoutError, timer after]
