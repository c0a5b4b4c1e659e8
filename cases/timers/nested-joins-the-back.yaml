title: A zero timer set by a timer runs after the zero timers already set
rules: [timer-order]
source: |
  setTimeout(() => {
    console.log('first');
    setTimeout(() => console.log('nested'));
  });
  setTimeout(() => console.log('second'));
  queueMicrotask(() => setTimeout(() => console.log('from microtask')));
expect:
  browser: [first, second, from microtask, nested]
