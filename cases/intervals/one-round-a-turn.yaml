title: An interval that overruns its period still lets an immediate in after each round
rules: [interval-restart, loop-phases]
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  let round = 0;
  const interval = setInterval(() => {
    console.log('round ' + ++round);
    setImmediate(() => console.log('immediate'));
    if (round === 2) clearInterval(interval);
    spin(5);
  }, 1);
expect:
  node: [round 1, immediate, round 2, immediate]
