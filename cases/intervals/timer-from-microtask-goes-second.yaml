title: A timer of the same delay set by an interval's microtask runs after the next round
rules: [interval-restart, timer-drain]
source: |
  let round = 0;
  const interval = setInterval(() => {
    console.log('round ' + ++round);
    if (round === 1) Promise.resolve().then(() => setTimeout(() => console.log('timer'), 2));
    else clearInterval(interval);
  }, 2);
expect:
  node: [round 1, round 2, timer]
web_standard: [round 1, timer, round 2]
