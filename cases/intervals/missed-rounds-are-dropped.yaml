title: An interval does not make up for the rounds that it missed
rules: [interval-restart]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  let round = 0;
  const interval = setInterval(() => {
    console.log('round ' + ++round);
    if (round === 1) setTimeout(() => console.log('timer'), 1);
    else clearInterval(interval);
  }, 25);
  spin(80);
expect:
  node: [round 1, timer, round 2]
