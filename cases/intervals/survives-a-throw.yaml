title: An interval whose callback throws goes on, except on Node 10
rules: [interval-restart, uncaught-exceptions]
source: |
  process.on('uncaughtException', () => console.log('uncaught'));
  let round = 0;
  const interval = setInterval(() => {
    console.log('round ' + ++round);
    if (round === 1) throw new Error();
    clearInterval(interval);
  }, 1);
expect:
  node: [round 1, uncaught, round 2]
  node@10: [round 1, uncaught]
