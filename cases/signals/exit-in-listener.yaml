title: Exiting in a signal's listener runs no further listener
rules: [signal-events, process-exit]
source: |
  setTimeout(() => {}, 8000);
  process.on('SIGINT', () => {
    console.log('first');
    process.exit(130);
  });
  process.on('SIGINT', () => console.log('second'));
  process.on('exit', () => console.log('exit'));
  process.kill(process.pid, 'SIGINT');
expect:
  node@18+:
    log: [first, exit]
    end: exit
    code: 130
