title: A signal listener does not keep the process alive
rules: [signal-events, process-exit]
basis: internal
source: |
  for (const event of ['SIGTERM', 'beforeExit', 'exit']) process.on(event, () => console.log(event));
expect:
  node@18+: [beforeExit, exit]
