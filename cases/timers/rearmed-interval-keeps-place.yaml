title: A zero interval's next turn precedes a zero timer that is set after its callback
rules: [interval-rearm, timer-order]
source: |
  let turn = 0;
  const interval = setInterval(() => {
    console.log('interval ' + ++turn);
    if (turn === 2) clearInterval(interval);
  }, 0);
  setTimeout(() => setTimeout(() => console.log('nested timeout')));
expect:
  browser: [interval 1, interval 2, nested timeout]
