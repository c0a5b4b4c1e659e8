title: An interval does not make up the periods that a busy script made it miss
rules: [interval-rearm]
notes: A runtime that replayed the missed periods would run them ahead of the zero timer.
source: |
  let turn = 0;
  const interval = setInterval(() => {
    console.log('interval ' + ++turn);
    if (turn === 1) setTimeout(() => console.log('zero timer'));
    else clearInterval(interval);
  }, 20);
  const start = Date.now();
  while (Date.now() - start < 65);
expect:
  browser: [interval 1, zero timer, interval 2]
