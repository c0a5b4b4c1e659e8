title: An interval is set again after a timeout that its callback sets
rules: [interval-rearm, timer-order]
source: |
  let turn = 0;
  const interval = setInterval(() => {
    console.log('interval ' + ++turn);
    if (turn === 1) setTimeout(() => console.log('timeout'), 10);
    else clearInterval(interval);
  }, 10);
expect:
  browser: [interval 1, timeout, interval 2]
