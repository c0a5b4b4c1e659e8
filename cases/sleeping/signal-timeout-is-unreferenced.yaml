title: AbortSignal.timeout does not keep the process alive, even with a listener
rules: [promise-timers, timer-handles]
basis: internal
source: |
  AbortSignal.timeout(300).addEventListener('abort', () => console.log('abort'));
  process.on('exit', () => console.log('exit'));
expect:
  node@18+: [exit]
