title: An interval's period counts from the start of its callback
rules: [interval-restart]
notes: >-
  The second round is due 30 ms after the first began, which is before the timer.
source: |
  function spin(ms) { const end = Date.now() + ms; while (Date.now() < end); }
  let round = 0;
  const interval = setInterval(() => {
    console.log('round ' + ++round);
    if (round === 2) return clearInterval(interval);
    spin(35);
    setTimeout(() => console.log('timer'), 15);
  }, 30);
expect:
  node: [round 1, round 2, timer]
