title: A promise interval starts at its first next call, not when it is created
rules: [promise-timers, async-generators]
basis: internal
source: |
  const rounds = require('timers/promises').setInterval(2);
  setTimeout(() => console.log('set before the pull'), 2);
  rounds.next().then(() => {
    console.log('round');
    rounds.return();
  });
  setTimeout(() => console.log('set after the pull'), 2);
expect:
  node@18+: [set before the pull, round, set after the pull]
