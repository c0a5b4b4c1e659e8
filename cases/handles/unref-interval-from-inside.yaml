title: An interval that unreferences itself lets the process end
rules: [timer-handles, interval-restart]
basis: documented
source: |
  const interval = setInterval(() => {
    console.log('round');
    interval.unref();
  }, 30);
  process.on('exit', () => console.log('exit'));
expect:
  node: [round, exit]
