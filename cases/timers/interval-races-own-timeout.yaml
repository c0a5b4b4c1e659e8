title: An interval's next turn races an equal timeout that its callback sets
rules: [interval-rearm, timer-order]
notes: HTML sets the interval again after the callback. Every engine counts from before it.
source: |
  let turn = 0;
  const interval = setInterval(() => {
    console.log('interval ' + ++turn);
    if (turn === 1) setTimeout(() => console.log('timeout'), 10);
    else clearInterval(interval);
  }, 10);
expect:
  browser:
    any_of:
      - [interval 1, timeout, interval 2]
      - [interval 1, interval 2, timeout]
