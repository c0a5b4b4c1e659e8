title: Signal timeouts are tasks, and equal ones keep their order
rules: [timer-order, abort-signals, microtask-checkpoint]
source: |
  const signals = ['A', 'B'].map((name) => {
    const signal = AbortSignal.timeout(0);
    signal.onabort = () => {
      console.log('abort ' + name);
      queueMicrotask(() => console.log('B aborted: ' + signals[1].aborted));
    };
    return signal;
  });
  Promise.resolve().then().then(() => console.log('A aborted: ' + signals[0].aborted));
expect:
  browser: ['A aborted: false', abort A, 'B aborted: false', abort B, 'B aborted: true']
