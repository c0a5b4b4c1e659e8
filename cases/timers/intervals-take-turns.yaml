title: Two intervals with one period take turns
rules: [interval-rearm, timer-order]
source: |
  for (const name of ['A', 'B']) {
    let turn = 0;
    const interval = setInterval(() => {
      console.log(name + ++turn);
      if (turn === 3) clearInterval(interval);
    }, 5);
  }
expect:
  browser: [A1, B1, A2, B2, A3, B3]
