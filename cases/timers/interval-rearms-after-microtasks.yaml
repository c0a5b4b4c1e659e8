title: An interval is set again only after the microtasks of its callback
rules: [interval-rearm, microtask-checkpoint]
source: |
  let turn = 0;
  const interval = setInterval(() => {
    console.log('interval ' + ++turn);
    if (turn === 1) queueMicrotask(() => setTimeout(() => console.log('timeout')));
    else clearInterval(interval);
  }, 0);
expect:
  browser: [interval 1, timeout, interval 2]
