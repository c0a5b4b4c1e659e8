title: A timer of the same delay set inside an interval runs before the next round
rules: [interval-restart, timer-lists]
source: |
  let round = 0;
  const interval = setInterval(() => {
    console.log('round ' + ++round);
    if (round === 1) setTimeout(() => console.log('timer'), 2);
    else clearInterval(interval);
  }, 2);
expect:
  node: [round 1, timer, round 2]
