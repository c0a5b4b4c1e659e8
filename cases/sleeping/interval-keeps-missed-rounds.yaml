title: A promise interval keeps a round that nobody was waiting for, and hands it over in two microtasks
rules: [promise-timers, interval-restart]
source: |
  const timers = require('timers/promises');
  (async () => {
    const rounds = timers.setInterval(1);
    await rounds.next();
    await timers.setTimeout(1);
    let ruler = Promise.resolve();
    for (let n = 1; n <= 3; n++) ruler = ruler.then(() => console.log('step ' + n));
    await rounds.next();
    console.log('kept round');
    await rounds.return();
  })();
expect:
  node@18+: [step 1, step 2, kept round, step 3]
