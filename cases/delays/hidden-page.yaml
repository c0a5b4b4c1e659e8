title: A timeout waits for its whole delay in a hidden page
notes: Clocks round, so 3 ms are allowed for.
rules: [minimum-delay, hidden-pages]
hidden: true
source: |
  const start = Date.now();
  const report = () => console.log(Date.now() - start >= 197 ? 'waited' : 'early');
  setTimeout(report, 200);
expect:
  browser: [waited]
