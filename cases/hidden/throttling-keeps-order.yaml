title: Throttled timers keep their order, with microtasks between them
rules: [hidden-pages, timer-order, microtask-checkpoint]
hidden: true
source: |
  for (const delay of [0, 10, 20]) {
    setTimeout(() => {
      console.log('timer ' + delay);
      queueMicrotask(() => console.log('microtask ' + delay));
    }, delay);
  }
expect:
  browser: [timer 0, microtask 0, timer 10, microtask 10, timer 20, microtask 20]
