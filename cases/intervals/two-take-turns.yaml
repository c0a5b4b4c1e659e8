title: Two intervals of one period keep their order in every round
rules: [interval-restart, timer-lists]
source: |
  for (const label of ['A', 'B']) {
    let round = 0;
    const interval = setInterval(() => {
      console.log(label + ++round);
      if (round === 3) clearInterval(interval);
    }, 1);
  }
expect:
  node: [A1, B1, A2, B2, A3, B3]
