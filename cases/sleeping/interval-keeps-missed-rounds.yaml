title: A promise interval keeps a round that came while nobody was pulling
rules: [promise-timers, interval-restart]
source: |
  const timers = require('timers/promises');
  (async () => {
    const rounds = timers.setInterval(1);
    await rounds.next();
    await timers.setTimeout(1);
    process.nextTick(() => console.log('tick'));
    await rounds.next();
    console.log('kept round');
    await rounds.return();
  })();
expect:
  node@18+: [kept round, tick]
