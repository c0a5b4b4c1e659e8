title: Each round of an interval waits for its period
notes: Time counts from the start, since a late round may shorten the gap to the next.
rules: [minimum-delay]
source: |
  const start = Date.now();
  let round = 0;
  const interval = setInterval(() => {
    round += 1;
    console.log(Date.now() - start >= round * 97 ? 'waited' : 'early');
    if (round === 3) clearInterval(interval);
  }, 100);
expect:
  browser: [waited, waited, waited]
  node: [waited, waited, waited]
