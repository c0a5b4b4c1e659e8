title: AbortSignal.timeout is not ordered against setTimeout
rules: [timer-order, abort-signals]
notes: The ordering guarantee holds among timers of one kind only.
source: |
  setTimeout(() => console.log('timer'), 5);
  const signal = AbortSignal.timeout(5);
  signal.onabort = () => console.log(signal.reason.name);
expect:
  browser:
    any_of:
      - [timer, TimeoutError]
      - [TimeoutError, timer]
